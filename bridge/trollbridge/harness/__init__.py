"""Scenario files, played with no VTT."""
