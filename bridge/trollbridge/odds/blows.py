"""Plays a blow and the table that it sets off as two exchanges, so that each is learnt once.

Together they would have a branch for every row at every roll to hit and of damage. The table is put off to
the end of the click only if the rest of the click never looks at its victim.
"""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, NoReturn, cast

from ..rules import Dice, Request, RuleSet, Token
from ..rules.engine.handlers import HANDLERS
from ..rules.engine.play import Handlers, Play, Situation
from ..rules.schema.effects import RollTable
from .answerers import RepeatingDice
from .exchanges import Changes, Exchange
from .fighters import Shape
from .turns import ACTOR, TARGET, Click
from .watched import Findings, Variable, Watched
from .wounds import Overlooked


class _LookedAt(Exception):
    """The click went on to read a token whose table had been put off."""


class _Unsettled:
    """Stands for a token meanwhile, and tells only what no effect can change."""

    def __init__(self, token: Token) -> None:
        vars(self).update({name: getattr(token, name) for name in ("name", "role", "side", "initiative")})

    def __getattr__(self, name: str) -> NoReturn:
        raise _LookedAt


class _Unknown(Variable):
    def meets(self, number: int) -> NoReturn:
        raise Overlooked

    def pin(self) -> NoReturn:
        raise Overlooked


_LEFT_OUT = dict.fromkeys(
    ("damage", "overkill", "natural", "critical"), Watched(_Unknown(0, 0, Findings(), 0))
)
"""What tells one blow from another, and few tables ask about."""


class Blows:
    def __init__(self, rules: RuleSet, generator: Random, *, short_cuts: bool) -> None:
        self._rules = rules
        self._generator = generator
        self._short_cuts = short_cuts
        self._clicks: dict[Click, Exchange] = {}
        self._tables: dict[tuple[Any, ...], Exchange] = {}

    def exchange(self, click: Click) -> Exchange:
        if click not in self._clicks:
            self._clicks[click] = Exchange(partial(self._strike, click), self._generator)
        return self._clicks[click]

    def _strike(self, click: Click, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice) -> Changes:
        tokens, dice = dict(zip((ACTOR, TARGET), before, strict=True)), RepeatingDice(dice)
        put_off: list[tuple[Token, Exchange]] = []

        def roll_later(play: Play, situation: Situation, effect: RollTable) -> None:
            victim = play[TARGET]
            if situation.subject != TARGET or situation.known or put_off or shapes[1].career.puts_out(victim):
                return HANDLERS[RollTable](play, situation, effect)
            put_off.append((victim, self._table(situation, effect)))
            return play.put(TARGET, cast(Token, _Unsettled(victim)))

        handlers: Handlers = {**HANDLERS, RollTable: roll_later} if self._short_cuts else HANDLERS
        try:
            after = click.play(self._rules, tokens, dice, handlers)
        except _LookedAt:
            dice.rewind()
            put_off.clear()
            after = click.play(self._rules, tokens, dice)
        struck, table = put_off[0] if put_off else (after[TARGET], None)
        return shapes[0].change(before[0], after[ACTOR]), shapes[1].change(before[1], struck), table

    def _table(self, situation: Situation, effect: RollTable) -> Exchange:
        situation = situation.but(**_LEFT_OUT, by_type=None, hits=int(situation.hits), shared=None)
        telling = vars(situation) | dict.fromkeys((*_LEFT_OUT, "known"))
        telling |= {"using": tuple(map(id, situation.using)), "table": id(situation.table)}
        key = (effect.table, effect.dice, *telling.values())
        if key not in self._tables:
            self._tables[key] = Exchange(partial(self._roll, situation, effect), self._generator)
        return self._tables[key]

    def _roll(
        self,
        situation: Situation,
        effect: RollTable,
        shapes: Sequence[Shape],
        before: Sequence[Token],
        dice: Dice,
    ) -> Changes:
        request = Request("attack", dict(zip((ACTOR, TARGET), before, strict=True)), ACTOR, (TARGET,))
        play = Play(self._rules, request, {}, dice, HANDLERS)
        HANDLERS[RollTable](play, situation, effect)
        return shapes[0].change(before[0], play[ACTOR]), shapes[1].change(before[1], play[TARGET]), None
