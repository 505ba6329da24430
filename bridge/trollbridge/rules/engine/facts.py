"""Every fact that a rule file can test or count, and how each is read."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import cast

from ...dice import Expression
from ...errors import Refusal
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import FIRST_FACTS, PARTIES, ROLES, SCORES
from ..token import Token
from . import in_force, modifiers, numbers, state
from .play import Play, Situation
from .view import View

_AT_REST = Situation("")
_PLACEHOLDER = re.compile(r"\{([a-z][\w-]*)\}")


class Facts(View):
    __slots__ = ("play",)

    def __init__(
        self, rules: RuleSet, token: Token, situation: Situation = _AT_REST, play: Play | None = None
    ):
        """With no situation, it is the token as it stands between clicks."""
        self.rules, self.token, self.situation, self.play = rules, token, situation, play
        self._unfinished = []

    def fact(self, name: str) -> int:
        return self._read(name) or 0

    def _read(self, name: str) -> int | None:
        if (given := self.situation.known.get(name)) is not None:
            return self._option(given)
        if reader := readers_of(self.rules).get(name):
            return int(reader(self))
        party, _, rest = name.partition("-")
        if party in PARTIES and rest:
            return other.fact(rest) if (other := self.party(party)) else 0
        if party == "class":  # one that the rule set may lack
            return self.token.class_ == rest
        return (_condition(name, self) + (name in self.token.tags)) or None  # the rules may have lost it

    def _option(self, given: object) -> int:
        if isinstance(given, Expression):
            return given.low if given.is_flat else 1
        if given in SCORES:
            return numbers.score(self, given)
        return 1 if isinstance(given, str) else int(cast(int, given))

    def party(self, party: str) -> "Facts | None":
        address = self.play and self.play.party(self.situation, party)
        if not (self.play and address):
            return None
        other = Facts(self.rules, self.play[address], self.situation.but(subject=address), self.play)
        other._unfinished = self._unfinished
        return other

    def require(self, needs: Mapping[str, str]) -> None:
        """Refuses, in the words that go with the first test that fails."""
        for test, words in needs.items():
            if not self.holds([test]):
                raise Refusal(self.filled_in(words))

    def filled_in(self, text: str) -> str:
        """With names, options and facts in place of such words as {name}. Any other braces stay."""

        def words(found: re.Match[str]) -> str:
            name = found[1]
            if name == "name" or name in PARTIES:
                party = self if name == "name" else self.party(name)
                return party.token.name if party else "nobody"
            if isinstance(given := self.situation.known.get(name), str | Expression):
                return str(given).upper() if given in SCORES else str(given)
            return found[0] if (number := self._read(name)) is None else f"{number:,}"

        return _PLACEHOLDER.sub(words, text)


def about(play: Play, situation: Situation, address: str | None = None) -> Facts:
    """The situation's subject, or else another token in the same situation."""
    if address is not None and address != situation.subject:
        situation = situation.but(subject=address)
    return Facts(play.rules, play[situation.subject], situation, play)


def of(play: Play, address: str) -> Facts:
    return Facts(play.rules, play[address], Situation(address), play)


Reader = Callable[[Facts], int]


def _caster_level(view: Facts) -> int:
    """Within an ability it is the actor's, whomever the effect lands on."""
    caster = (view.situation.shared is not None and view.party("actor")) or view
    return modifiers.applied(caster, "caster-level", max(numbers.level(caster), 1))


_BUILT_IN: dict[str, Reader] = {
    "level": lambda view: max(numbers.level(view), 1),
    "hit-dice": numbers.level,
    "hit-dice-plus": lambda view: state.hit_dice(view.token)[1] if view.token.level is None else 0,
    "caster-level": _caster_level,
    "spell-level": lambda view: len(numbers.slots_when_rested(view)),
    "proficiency": lambda view: numbers.table_attack_bonus(view).value,
    "hp": numbers.hit_points,
    "max-hp": lambda view: numbers.max_hp(view) or 0,
    "missing-hp": lambda view: max((numbers.max_hp(view) or 0) - numbers.hit_points(view), 0),
    "temp-hp": lambda view: view.token.temp_hp,
    "xp": lambda view: view.token.xp,
    "level-xp": lambda view: numbers.level_bounds(view)[0],
    "level-span": lambda view: numbers.level_bounds(view)[1],
    "xp-bonus": lambda view: view.token.xp_bonus,
    "days": lambda _: 0,  # only a rest of days gives it
    "felling": lambda view: (
        view.situation.damage >= (view.token.hp or 0) + sum(in_force.cushions(view).values())
    ),
    "gains-levels": lambda view: bool(state.xp_thresholds(view.rules, view.token)),
    "wounds": lambda view: sum(each.times for each in view.token.conditions if not each.hidden),
    "helmet": lambda view: view.token.helmet,
    "shield": lambda view: view.token.shield,
    "armour": lambda view: state.is_held(view.token.armour),
    "weapon": lambda view: state.is_held(view.token.weapon) or state.is_held(view.token.offhand),
    "plain-weapon": lambda view: len(state.plain_weapons(view.token)),
    "magical-ac": lambda view: (
        numbers.count(view, "magical-ac") or bool(view.token.shield and view.token.shield_plus)
    ),
    "potions": lambda view: view.token.potions,
    "gear": lambda view: view.token.gear,
    "slots": lambda view: sum(numbers.slots_left(view)),
    "is-actor": lambda view: bool(view.play and view.play.request.actor == view.situation.subject),
    "damage-dice": lambda view: view.situation.damage_dice,
    "can-act": lambda view: state.condition_with(view.token, "no-action") is None,
    "damage": lambda view: view.situation.damage,
    "overkill": lambda view: view.situation.overkill,
    "magical": lambda view: view.situation.magical,
    "attacker": lambda view: view.situation.assailant is not None and not view.situation.free_attacks,
    "natural": lambda view: view.situation.natural,
    "missile": lambda view: view.situation.missile,
    "close": lambda view: view.situation.close,
    "critical": lambda view: view.situation.critical,
    "hits": lambda view: view.situation.hits,
    "free-attacks": lambda view: view.situation.free_attacks,
    "surprised": lambda view: bool(view.play and view.play.options.get("surprised")),
    "by-gm": lambda view: view.play is None or view.play.request.gm,
}


def _condition(id: str, view: Facts) -> int:
    return sum(each.times for each in view.token.conditions if each.counts_as(id))


@lru_cache(maxsize=32)
def readers_of(rules: RuleSet) -> Mapping[str, Reader]:
    """Where two things share a name, the one that is listed later here has it."""
    sorts: list[tuple[str, Mapping[str, object] | tuple[str, ...], Callable[..., int]]] = [
        ("{}", rules.weapons, lambda id, view: state.weapon_id(view.token) == id),
        ("{}", rules.armour, lambda id, view: view.token.armour == id),
        ("{}", rules.treatments, lambda id, view: sum(id in each.until for each in view.token.conditions)),
        ("{}", rules.house.places, lambda id, view: bool(view.play) and view.play.options.get("place") == id),
        ("{}-save", rules.saves, lambda id, view: view.situation.save == id),
        ("{}", rules.features, lambda id, view: modifiers.applies(view, id, rules.features[id])),
        ("{}", rules.classes, lambda id, view: view.token.class_ == id),
        ("{}", ROLES, lambda id, view: view.token.role == id),
        ("{}-score", SCORES, lambda id, view: numbers.score(view, id)),
        ("{}", _BUILT_IN, lambda id, view: _BUILT_IN[id](view)),
        ("{}", rules.tags, lambda id, view: id in view.token.tags or id == view.token.class_),
        (
            "{}",
            rules.amounts,
            lambda id, view: view.unless_circular(id, lambda: view.fixed(rules.amounts[id]), 0),
        ),
        ("{}-damage", rules.damage_types, lambda id, view: view.situation.damage_of(id)),
        ("max-{}", rules.counters, lambda id, view: numbers.maximum(view, id) or 0),
        ("{}", rules.counters, lambda id, view: numbers.count(view, id)),
        ("{}", rules.damage_types, lambda id, view: view.situation.damage_type == id),
        ("{}", rules.conditions, _condition),
        ("{}", SCORES, lambda id, view: numbers.score_bonus(view, id).value),
    ]
    readers: dict[str, Reader] = {
        name.format(id): partial(read, id) for name, ids, read in sorts for id in ids
    }
    return readers | {name: read for name, read in _BUILT_IN.items() if name in FIRST_FACTS}
