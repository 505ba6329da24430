"""Puts results into words, once, for chat cards, the log and the harness."""

from .account import Account, Line, account_of
from .phrases import describe_roll, describe_wound, wound_effects, wound_endings, wound_title

__all__ = [
    "Account",
    "Line",
    "account_of",
    "describe_roll",
    "describe_wound",
    "wound_effects",
    "wound_endings",
    "wound_title",
]
