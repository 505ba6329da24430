"""Reads pasted stat blocks of any common layout. It knows nothing of tokens or of any rule set."""

from .account import account
from .actions import read_multiattack
from .model import Armour, Attack, Move, Routine, Save, Special, StatBlock
from .reading import MAX_CHARACTERS, find_stat_blocks, read_stat_blocks

__all__ = [
    "MAX_CHARACTERS",
    "Armour",
    "Attack",
    "Move",
    "Routine",
    "Save",
    "Special",
    "StatBlock",
    "account",
    "find_stat_blocks",
    "read_multiattack",
    "read_stat_blocks",
]
