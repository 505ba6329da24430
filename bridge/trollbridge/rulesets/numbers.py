"""The numbers of a table's rows: as people type them, and whether they cover the dice."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple, assert_never

from ..dice import Expression, Node, Number, Pool, Product, Sum
from ..dice.expression import MAX_EXPLOSIONS
from ..rules.schema.tables import Span

MAX_ROWS = 1_000  # a d1000 table with a row for each number
_MAX_COMBINATIONS = 10_000  # past this, dice are taken to roll every number between their ends
_MAX_EXPLODED = 2_500  # and so are exploding dice that can come to more than this

_SPELLINGS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹘﹣－⁃", "-")
    | {"≤": "<=", "≥": ">=", "…": "..", "½": "1/2", "¾": "3/4", "＋": "+"}
)
_NUMBER = r"[-+]?[0-9]{1,9}(?![0-9])"
_ITEM = re.compile(
    rf"""\s*(?:
        (?P<before> <=? | >=? | =< | up\ to | at\ most | at\ least | under | below | less\ than
                  | over | above | more\ than | greater\ than ) \s*
    )?
    (?P<first>{_NUMBER})
    (?: \s* (?:--?(?=\s*-)|-|~|\.\.\.?|to|through|thru) \s* (?P<last>{_NUMBER}) )?
    (?: \s* (?:
        (?P<sign>[-+])
      | (?:or|and|&) \s* (?P<after> lower|less|lesser|under|below|fewer|down|worse|better
                                   | more|higher|above|greater|over|upwards?|up|beyond )
    ) )?
    \s* (?: (?P<end>$) | (?: ,\s*(?:or|and) | [,;/&] | or | and ) (?!\s*$) )""",
    re.VERBOSE,
)
_DOWN = {"<", "<=", "=<", "up to", "at most", "under", "below", "less than", "-"}
_DOWN |= {"lower", "less", "lesser", "fewer", "down"}
_EXCLUSIVE = {"<", ">", "under", "below", "less than", "over", "above", "more than", "greater than"}


class Numbers(NamedTuple):
    spans: tuple[Span, ...]
    either_way: bool = False  # "or worse" opens towards whichever end of the table the row is at


def read_numbers(text: str) -> Numbers | None:
    """From "7", "5,6", "4 and 8-10", "96-00", "2 or lower", "26 +", "< 1" and the like."""
    text = " ".join(text.translate(_SPELLINGS).lower().split())
    text = re.sub(r"(?<=[1-9][0-9])--(?=[0-9])|(?<=^[0-9])--(?=[0-9])", "-", text)  # a typed en dash
    spans, either_way, position = [], False, 0
    while item := _ITEM.match(text, position):
        spans.append(_span(item))
        # ACKS writes "-6 or more" for a penalty of six or more.
        either_way |= item["after"] in ("worse", "better") or (
            item["after"] == "more" and "-" in item["first"]
        )
        if item["end"] is not None:
            return Numbers(tuple(joined(spans)), either_way)
        position = item.end()
    return None


def _span(item: re.Match[str]) -> Span:
    first, last = _face(item["first"]), _face(item["last"] or item["first"])
    if item["last"] == "0" and 1 < first < 10:  # the 0 on a d10
        last = 10
    if first in (100, 1000) and item["first"].startswith("0") and 2 * last <= first:  # "00-05"
        first = 0
    low, high = sorted((first, last))
    opening = item["before"] or item["sign"] or item["after"]
    if opening is None:
        return Span(low, high)
    step = item["before"] in _EXCLUSIVE
    return Span(None, high - step) if opening in _DOWN else Span(low + step, None)


def _face(digits: str) -> int:
    return {"00": 100, "000": 1000}.get(digits) or int(digits)


def floor(span: Span) -> float:
    return -math.inf if span.low is None else span.low


def ceiling(span: Span) -> float:
    return math.inf if span.high is None else span.high


def between(low: float, high: float) -> Span:
    return Span(None if low == -math.inf else int(low), None if high == math.inf else int(high))


def shared(one: Span, other: Span) -> Span | None:
    low, high = max(floor(one), floor(other)), min(ceiling(one), ceiling(other))
    return between(low, high) if low <= high else None


def meets(span: Span, others: Iterable[Span]) -> bool:
    return any(shared(span, other) for other in others)


def joined(spans: Iterable[Span]) -> list[Span]:
    """In rising order, with those that touch made one."""
    runs: list[Span] = []
    for span in sorted(spans, key=floor):
        if runs and floor(span) <= ceiling(runs[-1]) + 1:
            runs[-1] = between(floor(runs[-1]), max(ceiling(runs[-1]), ceiling(span)))
        else:
            runs.append(span)
    return runs


def without(span: Span, others: Iterable[Span]) -> list[Span]:
    """What is left of it."""
    left, low = [], floor(span)
    for other in joined(other for other in others if shared(span, other)):
        if low < floor(other):
            left.append(between(low, floor(other) - 1))
        low = ceiling(other) + 1
    if low <= ceiling(span) and low != math.inf:
        left.append(between(low, ceiling(span)))
    return left


def overlaps(spans: Sequence[Span]) -> Iterator[tuple[int, int, Span]]:
    """The places of two spans in the sequence, and the numbers that both claim."""
    furthest = None
    for place in sorted(range(len(spans)), key=lambda place: floor(spans[place])):
        if furthest is not None and (both := shared(spans[furthest], spans[place])):
            yield min(furthest, place), max(furthest, place), both
        if furthest is None or ceiling(spans[place]) > ceiling(spans[furthest]):
            furthest = place


def extent(spans: Sequence[Span]) -> Span:
    return between(min(map(floor, spans)), max(map(ceiling, spans)))


def gaps(spans: Sequence[Span], wanted: Iterable[Span]) -> list[Span]:
    return [gap for span in wanted for gap in without(span, spans)]


def listed(spans: Sequence[Span]) -> str:
    """For a message. Short runs are spelt out, so that each number can be searched for."""
    words: list[str] = []
    for span in spans[:8]:
        short = span.low is not None and span.high is not None and span.high - span.low < 4
        words += map(str, range(int(floor(span)), int(ceiling(span)) + 1)) if short else [str(span)]
    return ", ".join(words) + (" and more" if len(spans) > 8 else "")


def totals(dice: Expression) -> list[Span]:
    """Every number that the dice can come to. A d66 skips some, and so does a die that explodes."""
    reached = _reached(dice.dice)
    if reached is None:
        return [Span(dice.low, dice.high)]
    return joined(Span(total + dice.bonus, total + dice.bonus) for total in reached)


def _reached(node: Node) -> set[int] | None:
    match node:
        case Pool() if node.explode and node.bounds()[1] <= _MAX_EXPLODED:
            return reduce(_sums, [_exploded(node)] * (abs(node.keep) or node.count))
        case Pool() | Number():
            low, high = node.bounds()
            return set(range(low, high + 1)) if high - low < _MAX_COMBINATIONS else None
        case Sum():
            ways = _ways([term for _, term in node.terms])
            signs = [sign for sign, _ in node.terms]
            return {sum(map(int.__mul__, signs, way)) for way in ways} or None
        case Product():
            return {left * right for left, right in _ways([node.left, node.right])} or None
    assert_never(node)


def _exploded(pool: Pool) -> set[int]:
    """What one die can come to. It stops on a high face only when it may explode no more."""
    faces = set(range(1, pool.sides + 1))
    low = {face for face in faces if face < pool.explode}
    reached = faces
    for _ in range(MAX_EXPLOSIONS):
        reached = low | _sums(faces - low, reached)
    return {total for total in reached if total > pool.reroll * pool.insist}


def _sums(some: set[int], others: set[int]) -> set[int]:
    return {one + other for one in some for other in others}


def _ways(nodes: Sequence[Node]) -> Iterable[tuple[int, ...]]:
    each = [_reached(node) or set() for node in nodes]
    return product(*each) if math.prod(map(len, each)) <= _MAX_COMBINATIONS else ()
