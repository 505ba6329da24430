"""Foundry VTT: its game systems' sheets in, and its module's operations, cards and dialogs out."""

from .adapter import FoundryAdapter

ADAPTER = FoundryAdapter()

__all__ = ["ADAPTER"]
