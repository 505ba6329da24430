"""A result as lines of plain text, each in the GM's version and the players'."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, assert_never

from ...rules import Result, RuleSet, Token, actions_of, events
from ...rules.damage_types import spell_dice_by_type
from ...rules.engine import in_force, state
from ...rules.engine.facts import Facts
from ...rules.events import Offered, Rolled
from ...rules.names import name_in, without_serial
from ...rules.request import NOBODY
from ..protocol import Amount
from .phrases import describe_modifiers, describe_roll, describe_time, describe_wound, wound_title
from .remarks import REMARKS
from .status import describe_counters, describe_token, notes_on
from .tallies import Tally, tallied

_MOST_NAMES = 3
_TELLING_ROLLS = ("hit-points", "ability", "amount")  # they would give a monster's numbers away
_ENDINGS = {
    "clock": "{name}: {wound} has run its course.",
    "healing": "{name}: the healing pays off {wound}.",
    "gm": "{name}: the GM lifts {wound}.",
    "taken": "{name}: {wound} is taken away.",
}
_RESISTANCES = {
    "immune": "{name} is immune to {damage}.",
    "changed": "For {name}, {damage} comes to {amount}.",
    "resistant": "{name} resists {damage}, and halves it to {amount}.",
    "vulnerable": "{name} is vulnerable to {damage}, which doubles it to {amount}.",
}


class Line(NamedTuple):
    text: str
    public: str | None  # what players may see, which leaves out a monster's AC and hit points
    roll: Rolled | None = None
    house: bool = False  # it rests on a number that the rules' authors never gave
    stress: str = ""  # the words in it that people look for
    amount: Amount | None = None  # the damage or healing that `text` states
    hides_amount: bool = False  # `public` leaves that out
    folded: tuple[Rolled, ...] = ()  # the rolls that it sums up


class Account(NamedTuple):
    title: str
    lines: list[Line]
    offers: list[Offered]


def account_of(rules: RuleSet, result: Result) -> Account:
    teller = _Teller(rules, result)
    action = actions_of(rules)[result.request.action]
    before, tallies, after = (result.events, {}, ()) if action.targets == "everyone" else tallied(result)
    lines = teller.told(before)
    if tallies:
        lines += [*map(teller.tally, tallies, tallies.values()), *_without_repeats(teller.told(after))]
    if action.secret:
        lines = [line._replace(public=None) for line in lines]
    offers = {offer.label: teller.offer(offer) for offer in result.events if isinstance(offer, Offered)}
    return Account(teller.title(), lines, list(offers.values()))


def _without_repeats(lines: list[Line]) -> list[Line]:
    """Twelve bites with the same note for the GM need it once."""
    notes = set[str]()
    kept = []
    for line in lines:
        if line.text not in notes:
            kept.append(line)
        if line.public is None and not (line.roll or line.amount):
            notes.add(line.text)
    return kept


class _Teller:
    def __init__(self, rules: RuleSet, result: Result) -> None:
        self._rules = rules
        self._result = result

    def title(self) -> str:
        request = self._result.request
        action = actions_of(self._rules)[request.action]
        whom = self._names(request.targets)
        for event in self._result.events:
            if isinstance(event, events.Cast) and not self._result.is_secret(event):
                on = "" if request.targets == (event.token,) else f" on {whom}"
                return f"{self._name(event.token)} casts {event.spell}{on}"
        # A list of everyone would give away tokens that players have not met.
        if action.targets == "everyone" or request.targets == (NOBODY,):
            return action.label
        if request.actor is None or request.targets == (request.actor,):
            return f"{action.label}: {whom}"
        if len(request.actors) > 1:
            return f"{self._band(request.actors)} attack {whom}"
        if action.id == "attack":
            return f"{self._name(request.actor)} attacks {whom}"
        return f"{action.label}: {self._name(request.actor)}{f' on {whom}' if whom else ''}"

    def offer(self, offer: Offered) -> Offered:
        """Its label names the token, which the players may not have met."""
        return offer._replace(
            gm_only=offer.gm_only
            or self._result.is_secret(offer)
            or not all(map(self._is_ours, offer.targets))
        )

    def likeness(self, event: events.Event) -> object:
        """The same for events that differ only in their token, so that a band's rout takes one line."""
        match event:
            case _ if self._result.is_secret(event):
                pass
            case events.Checked() | events.Placed():  # on one and the same roll
                return event._replace(token=""), id(event.rolled), self._is_ours(event.token)
            case events.Inflicted(wound=wound) if wound.condition == "dead":
                pass
            case events.Remarked(remark="unaffected"):
                return event._replace(token="")
            case events.Inflicted() | events.Ended() | events.Changed():
                return event._replace(token=""), self._is_ours(event.token)
        return object()

    def told(self, happenings: Sequence[events.Event]) -> list[Line]:
        return [line for _, run in groupby(happenings, self.likeness) for line in self._lines(list(run))]

    def tally(self, address: str, tally: Tally) -> Line:
        token = self._token(address)
        text, public = (
            f"{token.name}: {tally.words(self._rules, token.hp, numbers=numbers)}."
            for numbers in (True, self._is_ours(address))
        )
        amount = Amount(kind="damage", token=address, amount=tally.damage) if tally.hurts else None
        return Line(text, public, None, tally.is_house, tally.stress, amount, folded=tally.rolls)

    def _lines(self, alike: Sequence[events.Event]) -> Iterator[Line]:
        match event := alike[0]:
            case events.Reported():
                yield from self._report(event.token)
            case events.Offered() | events.Cast():
                pass
            case _:
                line = self._line(event, self._whom_they_befall(alike))
                is_open = self._may_be_named(event) and not self._result.is_secret(event)
                yield line if is_open else line._replace(public=None)

    def _whom_they_befall(self, alike: Sequence[events.Event]) -> str:
        addresses = [address for address in map(_token_of, alike) if address is not None]
        if len(addresses) < 2:
            return self._names(addresses)
        times = Counter(addresses).items()
        return ", ".join(self._name(address) + (f" ×{n}" if n > 1 else "") for address, n in times)

    def _line(self, event: events.Event, who: str) -> Line:
        match event:
            case events.Rolled():
                return self._rolled(event)
            case events.Attacked():
                return self._attacked(event)
            case events.Checked():
                return self._checked(event, who)
            case events.RowRead(rolled=rolled):
                how = describe_roll(rolled) if rolled else f"row {event.numbers}"
                heading = f"{event.table}, for {who}" if who else event.table
                text = f"{heading}: {how}. {event.text}".rstrip()
                return Line(text, text, rolled, event.house)
            case events.CellRead():
                return _open(f"{event.column.capitalize()} column: {event.text}", event.house)
            case events.Hurt():
                return self._hit_points(event, f"takes {event.amount} damage")
            case events.Resisted():
                return self._resisted(event, who)
            case events.Healed():
                return self._healed(event, who)
            case events.Changed():
                values = filter(None, (self._value(event.before), self._value(event.after) or "unset"))
                text = f"{who}: {event.what} {' → '.join(values)}."
                return self._private(event.token, text, house=event.house)
            case events.GearLost():
                return _open(f"{who}'s {event.item} is {event.how}.")
            case events.Inflicted(wound=wound) if wound.condition == "dead":
                return _open(f"{who} is dead.")._replace(stress="dead")
            case events.Inflicted(wound=wound) | events.Reminded(wound=wound):
                text = f"{who}: {describe_wound(self._rules, wound)}."
                is_told = isinstance(event, events.Inflicted) or self._is_ours(event.token)
                return Line(text, text if is_told else None, house=wound.house, stress=wound_title(wound))
            case events.Ended(wound=wound, ending="cure") if wound.condition == "dead":
                return _open(f"{who} lives again.")
            case events.Ended():
                words = _ENDINGS.get(event.ending, "{name}: {wound} ends.")
                return _open(words.format(name=who, wound=wound_title(event.wound)))
            case events.Placed():
                return self._placed(event, who)
            case events.Said():
                return _open(event.text, event.house)
            case events.Remarked():
                return self._remarked(event, who)
            case events.Offered() | events.Cast() | events.Reported():
                raise AssertionError(event)
            case _:
                assert_never(event)

    def _rolled(self, rolled: Rolled) -> Line:
        label, address = rolled.label[:1].upper() + rolled.label[1:], rolled.token
        if address and self._result.request.targets != (address,):
            label = f"{label}, for {self._name(address)}" if label else self._name(address)
        text = f"{label}: {describe_roll(rolled)}" if label else describe_roll(rolled)
        is_telling = rolled.purpose in _TELLING_ROLLS or rolled.purpose in self._rules.counters
        hidden = is_telling and address is not None and not self._is_ours(address)
        return Line(text, None if hidden else text, rolled, rolled.house or _is_house(rolled))

    def _placed(self, event: events.Placed, who: str) -> Line:
        if event.rolled:
            text = f"{who}: {describe_roll(event.rolled)}"
            return Line(text, text, event.rolled, _is_house(event.rolled))
        text = f"{who}: {event.value}"
        if event.parts:
            weapon, *others = event.parts
            text += f" ({weapon.name}{describe_modifiers(others)})"
        return _open(text, any(part.house for part in event.parts))

    def _attacked(self, event: events.Attacked) -> Line:
        request = self._result.request
        plain = ((event.attacker,), (event.target,)) == (request.actors or (request.actor,), request.targets)
        who = "" if plain else f"{self._name(event.attacker)} at {self._name(event.target)}, "
        swing = f"{who}{event.weapon if who else event.weapon.capitalize()}: {describe_roll(event.rolled)}"
        outcome = {"miss": "Miss.", "hit": "Hit!", "critical": "Critical hit!"}[event.outcome]
        ac = in_force.as_ascending(self._rules, event.needed)
        against = f"AC {ac} (needs {event.needed})" if self._rules.ac.descending else f"AC {ac}"
        text = f"{swing}, against {against}. {outcome}"
        public = text if self._is_ours(event.target) else f"{swing}. {outcome}"
        return Line(text, public, event.rolled, event.house or _is_house(event.rolled), outcome)

    def _checked(self, event: events.Checked, who: str) -> Line:
        roll = f"{who}, {event.what}" if who else event.what[:1].upper() + event.what[1:]
        roll += f": {describe_roll(event.rolled)}"
        outcome = "Passed." if event.passed else "Failed."
        text = f"{roll}, needing {event.needed}{' or less' if event.roll_under else ''}. {outcome}"
        public = text if self._is_ours(event.token) else f"{roll}. {outcome}"
        return Line(text, public, event.rolled, event.house or _is_house(event.rolled), outcome)

    def _hit_points(self, event: events.Hurt | events.Healed, what: str) -> Line:
        happened = f"{self._name(event.token)} {what}"
        moved = f": {event.before} → " if event.before != event.after else ", and stays at "
        line = self._private(event.token, f"{happened}{moved}{event.after} hp.", f"{happened}.")
        is_damage = isinstance(event, events.Hurt)
        amount = Amount(kind="damage" if is_damage else "healing", token=event.token, amount=event.amount)
        return line._replace(stress=what, amount=amount)

    def _healed(self, event: events.Healed, who: str) -> Line:
        """A monster's reads the same however hurt it is."""
        what = "regains {}" if event.after - event.before == event.amount else "is given {} of healing"
        line = self._hit_points(event, what.format(event.amount))
        if self._is_ours(event.token):
            return line
        return line._replace(public=f"{who} receives healing.", hides_amount=True)

    def _resisted(self, event: events.Resisted, who: str) -> Line:
        damage = f"the {event.damage_type} damage" if event.damage_type else "the damage"
        words = _RESISTANCES[event.how]
        return _open(words.format(name=who, damage=damage, amount=event.amount))

    def _remarked(self, event: events.Remarked, who: str) -> Line:
        words, detail = REMARKS[event.remark], event.detail
        if event.remark in ("time-passed", "rested") and isinstance(detail, int):
            detail = describe_time(self._rules, detail)
        elif isinstance(detail, tuple):
            detail = self._names(detail) or "nobody"
        text = words.text.format(name=who, detail=detail)
        secret = words.secret or (words.private and not (event.token and self._is_ours(event.token)))
        return Line(text, None if secret else text, house=words.house)

    def _report(self, address: str) -> Iterator[Line]:
        token = self._token(address)
        yield self._private(address, f"{token.name}: {describe_token(self._rules, token)}.")
        if secrets := describe_counters(Facts(self._rules, token), secret=True):
            yield Line(f"For you alone: {', '.join(secrets)}.", None)
        yield from (Line(f"Left to you: {note}", None) for note in notes_on(token))
        for wound in token.conditions:
            if wound.condition == "dead" or not (wound.hidden or state.is_dead(token)):
                line = self._private(address, f"• {describe_wound(self._rules, wound)}.", house=wound.house)
                yield line._replace(public=None) if wound.secret else line

    def _may_be_named(self, event: events.Event) -> bool:
        """An action on everyone reaches monsters that the players have not met."""
        if actions_of(self._rules)[self._result.request.action].targets != "everyone":
            return True
        address = _token_of(event)
        return address is None or self._is_ours(address)

    def _private(self, address: str, text: str, otherwise: str | None = None, *, house: bool = False) -> Line:
        return Line(text, text if self._is_ours(address) else otherwise, house=house)

    def _value(self, value: object) -> str:
        match value:
            case None:
                return ""
            case bool():
                return "yes" if value else "no"
            case int():
                return f"{value:,}"
            case tuple():
                return "/".join(map(str, value))
            case dict():
                return spell_dice_by_type(value)
            case str():
                rules = self._rules
                for catalogue in (rules.weapons, rules.armour, rules.ammo, rules.classes):
                    if value in catalogue:
                        return name_in(catalogue, value).lower()
        return str(value)

    def _is_ours(self, address: str) -> bool:
        return state.is_the_players(self._token(address))

    def _token(self, address: str) -> Token:
        return self._result.after.get(address) or self._result.request.tokens[address]

    def _names(self, addresses: Sequence[str]) -> str:
        if len(addresses) > _MOST_NAMES:
            return f"{len(addresses)} tokens"
        return ", ".join(map(self._name, addresses))

    def _band(self, addresses: Sequence[str]) -> str:
        kinds = {without_serial(self._name(address)) for address in addresses}
        if len(kinds) == 1 and len(addresses) > _MOST_NAMES:
            return f"{len(addresses)} × {kinds.pop()}"
        return self._names(addresses)

    def _name(self, address: str) -> str:
        return self._token(address).name


def _token_of(event: events.Event) -> str | None:
    return getattr(event, "token", None)


def _open(text: str, house: bool = False) -> Line:
    return Line(text, text, house=house)


def _is_house(rolled: Rolled) -> bool:
    return any(modifier.house for modifier in rolled.modifiers)
