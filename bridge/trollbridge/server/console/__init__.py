"""The console: a page where the GM pairs a VTT, practises, reads the log and weighs house rules."""

from .door import Console

__all__ = ["Console"]
