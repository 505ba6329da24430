"""Dice notation, and where rolls come from."""

from .expression import Draw, Expression, Node, Number, Pool, PoolRoll, Product, Roll, Sum
from .notation import DiceError, parse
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
    "parse",
    "read_faces",
    "seeded_draw",
    "system_draw",
]
