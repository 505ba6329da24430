"""Old-school house rules for Foundry VTT and MapTool."""

__version__ = "0.1.0"
