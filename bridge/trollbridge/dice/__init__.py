"""Dice notation, and where rolls come from."""

from .expression import Draw, Expression, Node, Number, Pool, PoolRoll, Product, Roll, Sum, die, flat
from .notation import DiceError, parse, parse_foundry
from .sources import read_faces, seeded_draw, system_draw

__all__ = [
    "DiceError",
    "Draw",
    "Expression",
    "Node",
    "Number",
    "Pool",
    "PoolRoll",
    "Product",
    "Roll",
    "Sum",
    "die",
    "flat",
    "parse",
    "parse_foundry",
    "read_faces",
    "seeded_draw",
    "system_draw",
]
