"""Reads dice as people and both VTTs write them: 1D6, d4, d%, 2d6kh, 4d6dl1, 1d20 x 10, (1d6+1)*2."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..errors import Refusal
from .expression import Expression, Node, Number, Pool, Product, Sum

MAX_LENGTH = 200  # characters; also bounds how deeply brackets nest
MAX_DICE = 1_000  # a meteor swarm is 40
MAX_SIDES = 10_000
MAX_TOTAL = 1_000_000_000

_WORD = re.compile(
    r"""\s*(?:
        (?P<pool> (?P<count>[0-9]*) \s* d \s* (?P<sides>[0-9]+|%)
                  (?: \s* (?P<select>kh|kl|dh|dl|k|d) \s* (?P<selected>[0-9]*) )? )
      | (?P<number>[0-9]+)
      | (?P<sign>[-+*()])
    )""",
    re.VERBOSE,
)
_SPELLINGS = str.maketrans({"x": "*", "×": "*", "−": "-", "–": "-", "—": "-"})


class DiceError(Refusal, ValueError):
    """Text that is not dice, or dice beyond the limits."""

    def __init__(self, text: str, cause: str) -> None:
        shown = text if len(text) <= 40 else text[:40] + "…"
        super().__init__(f'"{shown}" cannot be rolled: {cause}. Write dice like 2d6+1.')


@lru_cache(maxsize=2048)
def parse(text: str) -> Expression:
    """Raises DiceError."""
    if len(text) > MAX_LENGTH:
        raise DiceError(text, f"it is longer than {MAX_LENGTH} characters")
    expression = _Parser(text).whole()
    if sum(pool.count for pool in expression.dice.pools()) > MAX_DICE:
        raise DiceError(text, f"it has more than {MAX_DICE:,} dice")
    if max(-expression.low, expression.high) > MAX_TOTAL:
        raise DiceError(text, f"it could come to more than {MAX_TOTAL:,}")
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._words = self._split(text.lower().translate(_SPELLINGS).rstrip())
        self._words.reverse()

    def whole(self) -> Expression:
        terms = self._terms()
        if self._words:
            raise DiceError(self._text, f'"{self._words[-1]}" needs +, - or x before it')
        bonus = sum(sign * term.value for sign, term in terms if isinstance(term, Number))
        dice = [(sign, term) for sign, term in terms if not isinstance(term, Number)]
        return Expression(_summed(dice), bonus)

    def _split(self, text: str) -> list[Node | str]:
        words: list[Node | str] = []
        position = 0
        while position < len(text):
            word = _WORD.match(text, position)
            if word is None:
                raise DiceError(self._text, f'"{text[position:].strip()[:20]}" is not dice or a number')
            if word["pool"]:
                words.append(self._pool(word))
            else:
                words.append(word["sign"] or Number(int(word["number"])))
            position = word.end()
        return words

    def _pool(self, word: re.Match[str]) -> Node:
        count = int(word["count"] or 1)
        sides = 100 if word["sides"] in ("%", "00") else int(word["sides"])
        if not 1 <= sides <= MAX_SIDES:
            raise DiceError(self._text, f"a die has from 1 to {MAX_SIDES:,} sides")
        if not word["select"]:
            return Pool(count, sides) if count else Number(0)
        selected = int(word["selected"] or 1)
        kept = count - selected if word["select"].startswith("d") else selected
        if not 1 <= kept <= count:
            raise DiceError(self._text, f"it keeps {max(kept, 0)} of {count} dice")
        return Pool(count, sides, -kept if word["select"] in ("kl", "dh") else kept)

    def _take(self, sign: str) -> bool:
        found = bool(self._words) and self._words[-1] == sign
        if found:
            self._words.pop()
        return found

    def _terms(self) -> list[tuple[int, Node]]:
        terms = [self._term()]
        while self._words and self._words[-1] in ("+", "-"):
            terms.append(self._term())
        return terms

    def _term(self) -> tuple[int, Node]:
        self._take("+")  # Foundry writes a penalty as "+ -1"
        sign = -1 if self._take("-") else 1
        term = self._factor()
        while self._take("*"):
            factor = self._factor()
            if isinstance(term, Number) and isinstance(factor, Number):
                term = Number(term.value * factor.value)
            else:
                term = Product(term, factor)
        return sign, term

    def _factor(self) -> Node:
        if self._take("("):
            terms = self._terms()
            if not self._take(")"):
                raise DiceError(self._text, "a bracket is not closed")
            if all(isinstance(term, Number) for _, term in terms):
                return Number(Sum(tuple(terms)).bounds()[0])
            return _summed(terms)
        if not self._words:
            raise DiceError(self._text, "it ends where dice or a number should be")
        word = self._words.pop()
        if isinstance(word, str):
            raise DiceError(self._text, f'"{word}" stands where dice or a number should be')
        return word


def _summed(terms: Sequence[tuple[int, Node]]) -> Node:
    match terms:
        case []:
            return Number(0)
        case [(1, only)]:
            return only
    return Sum(tuple(terms))
