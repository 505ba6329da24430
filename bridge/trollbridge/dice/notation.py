"""Reads dice as people and both VTTs write them: 1D6, d%, 2-8, d66, 1d6!, 4d6dl1, 1d20 x 10, (1d6+1)*2."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ..errors import Refusal
from .expression import DIGIT_DICE, MAX_DICE, Expression, Node, Number, Pool, Product, Sum
from .ranges import dice_for_range

MAX_LENGTH = 200  # characters; also bounds how deeply brackets nest
MAX_SIDES = 10_000
MAX_TOTAL = 1_000_000_000
_MAX_DIGIT_DICE = 10  # so many d666 can be spelt out within MAX_LENGTH

_WORD = re.compile(
    r"""\s*(?:
        (?P<pool> (?P<count>[0-9]*) \s* d \s* (?P<sides>[0-9]+|%)
                  (?: \s* (?P<reroll>rr|ro|r) (?: (?P<below><=?|=)? (?P<rerolled>[0-9]+) )? )?
                  (?: (?P<explode>!) (?: (?P<above>>=?|=)? (?P<exploded>[0-9]+) )? )?
                  (?: \s* (?P<select>kh|kl|dh|dl|k|d) \s* (?P<selected>[0-9]*) )? )
      | (?P<number>[0-9]+)
      | \[ (?P<label>[\w\ ,'/-]*) \]
      | (?P<sign>[-+*x()])
    )""",
    re.VERBOSE,
)
_RANGE = re.compile(r"\s*([0-9]+)\s*(?:-|to)\s*([0-9]+)(?![0-9]|\s*d)")
_SPELLINGS = str.maketrans({"×": "*"} | dict.fromkeys("‐‑‒–—−", "-"))
_IN_WORDS = {
    re.compile(r"[ ,]*\bre-?roll(?:ing)? (?:1'?s|ones)\b"): "r1",
    re.compile(r"[ ,(]*\bor (?:by |as )?weapon(?: type)?\)?$|^(?:by )?weapon or "): "",
    re.compile(r"[ ,]*\b(?:(d)rop|(k)eep) (?:the )?(?:(l)owest|(h)ighest)\b"): r"\1\2\3\4",
    re.compile(r"(?<=[0-9]) ?- ?([lh])\b"): r"d\1",
}
_FOUNDRY_EXPLODES = re.compile(r"(d[0-9]+(?:r[ro]?[<=]*[0-9]*)?)x", re.IGNORECASE)


class DiceError(Refusal, ValueError):
    """Text that is not dice, or dice beyond the limits."""

    def __init__(self, text: str, cause: str) -> None:
        shown = text if len(text) <= 40 else text[:40] + "…"
        super().__init__(f'"{shown}" cannot be rolled: {cause}. Write dice like 2d6+1.')


@lru_cache(maxsize=2048)
def parse(text: str) -> Expression:
    """Raises DiceError."""
    return _parse(text, text)


@lru_cache(maxsize=2048)
def parse_foundry(text: str) -> Expression:
    """A formula on a Foundry sheet, where an x straight after a die explodes it. Raises DiceError."""
    expression = _parse(text, _FOUNDRY_EXPLODES.sub(r"\1!", text[:MAX_LENGTH]))
    if any(pool.explode and pool.keep for pool in expression.dice.pools()):
        raise DiceError(text, "it both explodes and drops dice, which Foundry counts in another way")
    return expression


def _parse(text: str, respelt: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise DiceError(text, f"it is longer than {MAX_LENGTH} characters")
    expression = _Parser(text, respelt).whole()
    if sum(pool.count for pool in expression.dice.pools()) > MAX_DICE:
        raise DiceError(text, f"it has more than {MAX_DICE:,} dice")
    if max(-expression.low, expression.high) > MAX_TOTAL:
        raise DiceError(text, f"it could come to more than {MAX_TOTAL:,}")
    return expression


class _Parser:
    def __init__(self, text: str, respelt: str) -> None:
        self._text = text
        plain = " ".join(respelt.lower().translate(_SPELLINGS).split())
        for words, short in _IN_WORDS.items():
            plain = words.sub(short, plain)
        self._words = self._split(plain.rstrip())
        self._words.reverse()

    def whole(self) -> Expression:
        terms = self._terms()
        if self._words:
            raise DiceError(self._text, f'"{self._words[-1]}" needs +, - or x before it')
        return _gathered(terms)

    def _split(self, text: str) -> list[Node | str]:
        words: list[Node | str] = []
        position, in_ranges = 0, False
        while position < len(text):
            # After dice, as in 1d6+1-4, the dash subtracts. So it does in 12-3, which would run backwards.
            may_be_range = not words or words[-1] == "(" or (in_ranges and words[-1] == "+")
            if may_be_range and (ends := _RANGE.match(text, position)) and int(ends[1]) < int(ends[2]):
                words.append(self._range(int(ends[1]), int(ends[2])))
                position, in_ranges = ends.end(), True
                continue
            word = _WORD.match(text, position)
            if word is None:
                raise DiceError(self._text, f'"{text[position:].strip()[:20]}" is not dice or a number')
            if word["pool"]:
                words.append(self._pool(word))
            elif word["number"]:
                words.append(Number(int(word["number"])))
            else:
                words.append("*" if word["sign"] == "x" else word[0].strip())
            position = word.end()
        return words

    def _range(self, low: int, high: int) -> Node:
        if dice := dice_for_range(low, high):
            return _as_node(dice)
        raise DiceError(self._text, f"no dice roll from {low} to {high}")

    def _pool(self, word: re.Match[str]) -> Node:
        count = int(word["count"] or 1)
        sides = 100 if word["sides"] in ("%", "00") else int(word["sides"])
        if not 1 <= sides <= MAX_SIDES:
            raise DiceError(self._text, f"a die has from 1 to {MAX_SIDES:,} sides")
        reroll, insist = self._rerolled(word, sides), word["reroll"] == "rr"
        pool = Pool(count, sides, self._kept(word, count), reroll, insist, self._exploded(word, sides))
        if 0 < pool.explode <= (reroll + 1 if insist else 1):
            raise DiceError(self._text, "every face would explode")
        if sides in DIGIT_DICE and not word["sides"].startswith("0"):
            return self._digits(pool)
        return pool if count else Number(0)

    def _digits(self, pool: Pool) -> Node:
        if not pool.is_plain or pool.count > _MAX_DIGIT_DICE:
            cause = (
                f"a d{pool.sides} is read as digits, and is rolled plain, at most {_MAX_DIGIT_DICE} at a time"
            )
            raise DiceError(self._text, cause)
        d6, places = Pool(1, 6), len(str(pool.sides))
        tens = [(1, Product(d6, Number(10**place))) for place in reversed(range(1, places))]
        return Expression(Sum((*tens, (1, d6)))).times(pool.count).dice

    def _rerolled(self, word: re.Match[str], sides: int) -> int:
        if not word["reroll"]:
            return 0
        highest = int(word["rerolled"] or 1) - (word["below"] == "<")
        if not 1 <= highest < sides or (highest > 1 and word["below"] in (None, "=")):
            raise DiceError(self._text, "only a die's lowest faces can be rerolled, as in r1 or r<3")
        if word["reroll"] == "rr" and 2 * highest > sides:
            raise DiceError(self._text, "rr can reroll at most half of a die's faces")
        return highest

    def _exploded(self, word: re.Match[str], sides: int) -> int:
        if not word["explode"]:
            return 0
        lowest = int(word["exploded"] or sides) + (word["above"] == ">")
        if not 1 <= lowest <= sides or (lowest < sides and word["above"] in (None, "=")):
            raise DiceError(
                self._text, "only a die's highest faces can explode, and * is the sign to multiply"
            )
        return lowest

    def _kept(self, word: re.Match[str], count: int) -> int:
        if not word["select"]:
            return 0
        selected = int(word["selected"] or 1)
        kept = count - selected if word["select"].startswith("d") else selected
        if not 1 <= kept <= count:
            raise DiceError(self._text, f"it keeps {max(kept, 0)} of {count} dice")
        return -kept if word["select"] in ("kl", "dh") else kept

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
        factor = self._operand()
        if self._words and isinstance(self._words[-1], str) and self._words[-1].startswith("["):
            label = str(self._words.pop())[1:-1].strip()
            return factor.with_pools(lambda pool: replace(pool, label=pool.label or label))
        return factor

    def _operand(self) -> Node:
        if self._take("("):
            terms = self._terms()
            if not self._take(")"):
                raise DiceError(self._text, "a bracket is not closed")
            return _as_node(_gathered(terms))
        if not self._words:
            raise DiceError(self._text, "it ends where dice or a number should be")
        word = self._words.pop()
        if isinstance(word, str):
            raise DiceError(self._text, f'"{word}" stands where dice or a number should be')
        return word


def _gathered(terms: Sequence[tuple[int, Node]]) -> Expression:
    """With the brackets of sums opened, and all the numbers made one bonus."""
    opened = [
        (sign * inner_sign, inner)
        for sign, term in terms
        for inner_sign, inner in (term.terms if isinstance(term, Sum) else [(1, term)])
    ]
    bonus = sum(sign * term.value for sign, term in opened if isinstance(term, Number))
    match [(sign, term) for sign, term in opened if not isinstance(term, Number)]:
        case []:
            return Expression(Number(0), bonus)
        case [(1, only)]:
            return Expression(only, bonus)
        case dice:
            return Expression(Sum(tuple(dice)), bonus)


def _as_node(expression: Expression) -> Node:
    dice, bonus = expression.dice, expression.bonus
    if expression.is_flat:
        return Number(bonus)
    if not bonus:
        return dice
    terms = dice.terms if isinstance(dice, Sum) else ((1, dice),)
    return Sum((*terms, (1 if bonus > 0 else -1, Number(abs(bonus)))))
