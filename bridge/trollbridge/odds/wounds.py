"""Makes wounds that differ in nothing that a fight can tell apart into the same thing.

Hit locations leave each fighter with its own mixture, which no memo would ever meet twice. A wound that only
piles a modifier on is therefore kept as a count, and how much healing a wound needs is left out.
"""

from collections.abc import Sequence
from typing import Any

from ..rules import ActiveCondition, RuleSet, Token
from ..rules.engine import conditions
from .fates import DAY, is_lasting
from .watched import pinned

LONG_ROUNDS = 50  # in a fight of many, a longer clock does not run down
_FAR_OFF = 365 * DAY  # stands for every clock of more than a day
_MUCH_HEALING = 10**9


class Overlooked(Exception):
    """A rule has used something that a short cut left out. The odds must start again without short cuts."""


class Wounds:
    def __init__(self, rules: RuleSet, token: Token, *, short_cuts: bool, longest: int) -> None:
        """Only clocks of up to `longest` seconds run down."""
        self._short_cuts = short_cuts
        self._longest = longest
        is_worth_it = short_cuts and token.role in rules.triggered_roles
        defined = [conditions.as_defined(rules, id) for id, each in rules.conditions.items() if each.stacks]
        self._counted = [
            wound.but(healing=_MUCH_HEALING)
            for wound in defined
            if is_worth_it and _only_adds(wound) and not rules.conditions[wound.condition].lasts
        ]
        self._places = {wound.condition: place for place, wound in enumerate(self._counted)}
        self.kinds = len(self._counted)

    def standing_for(self, counts: Sequence[Any]) -> list[ActiveCondition]:
        """One wound of each counted kind, which counts as so many."""
        return [wound.but(times=count) for wound, count in zip(self._counted, counts, strict=True)]

    def sort_out(self, before: Token, after: Token) -> tuple[list[ActiveCondition], list[int], bool]:
        """The wounds that are not counted, how many of each kind are new, and whether any of those lasts."""
        if after.conditions[: self.kinds] != before.conditions[: self.kinds]:
            raise Overlooked
        old = before.conditions[self.kinds :]
        others, gains, lasting = [], [0] * self.kinds, False
        for wound in after.conditions[self.kinds :]:
            if not self.kinds or any(wound is each for each in old) or not _only_adds(wound):
                others.append(wound)
                continue
            lasting |= is_lasting(wound)
            if wound.condition in self._places:
                gains[self._places[wound.condition]] += int(wound.times)
            else:
                others.append(wound.but(healing=_MUCH_HEALING))
        if self.kinds and {each.condition for each in old if each.healing} - {
            each.condition for each in others
        }:
            raise Overlooked  # it has been cured, and may have been the lasting wound
        return others, gains, lasting

    def tidy(self, wounds: Sequence[ActiveCondition]) -> tuple[ActiveCondition, ...]:
        """In one order, unless something follows their ending, and without repeats that do nothing."""
        plain = [pinned(self._plain(wound)) for wound in wounds]
        if not self._short_cuts or any(wound.then for wound in plain):
            return tuple(plain)
        kept = [each for place, each in enumerate(plain) if each.stacks or each not in plain[:place]]
        return tuple(sorted(kept, key=lambda each: each.condition))

    def _plain(self, wound: ActiveCondition) -> ActiveCondition:
        if wound.clock is not None and wound.clock > self._longest:
            wound = wound.but(clock=_FAR_OFF if wound.clock > DAY else DAY)
        if wound.healing is None or not self._short_cuts:
            return wound
        if _MUCH_HEALING // 2 < wound.healing < _MUCH_HEALING:  # it has been healed a little
            raise Overlooked
        return wound.but(healing=_MUCH_HEALING)


def _only_adds(wound: ActiveCondition) -> bool:
    """So that two of it do what one does that counts twice, and one that counts as none does nothing."""
    ends = wound.clock is not None or wound.since is not None or wound.until or wound.then
    does_more = wound.includes or wound.traits or wound.immune or wound.gear or wound.fatal
    adds = [
        isinstance(each.add, int)
        and (each.times, each.at_least, each.at_most) == (1, None, None)
        and each.to not in ("hands", "max-hp")
        for each in wound.modifiers
    ]
    return bool(adds) and all(adds) and not (ends or does_more)
