"""A mob's blows or a crowd's saves, as one line for each target."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...rules import Result, RuleSet, events
from ...rules.engine import in_force
from ...rules.events import Rolled

MOST_IN_FULL = 4  # attacks and saves; with more, a card no longer fits a chat pane
_MOST_NUMBERS = 12  # in one bracket
_RESISTANCES = {"immune": "immune", "resistant": "resists", "vulnerable": "vulnerable", "changed": "resists"}


@dataclass
class Tally:
    """All that befell one target."""

    attacks: list[events.Attacked] = field(default_factory=list)
    saves: list[events.Checked] = field(default_factory=list)
    damage_rolls: list[Rolled] = field(default_factory=list)
    hurts: list[events.Hurt] = field(default_factory=list)
    resistances: list[str] = field(default_factory=list)
    is_dead: bool = False

    @property
    def rolls(self) -> tuple[Rolled, ...]:
        return (
            *(each.rolled for each in self.attacks),
            *(each.rolled for each in self.saves),
            *self.damage_rolls,
        )

    @property
    def damage(self) -> int:
        return sum(each.amount for each in self.hurts)

    @property
    def is_house(self) -> bool:
        marked = [each.house for each in self.attacks] + [each.house for each in self.saves]
        return any(marked) or any(
            each.house or any(one.house for one in each.modifiers) for each in self.rolls
        )

    @property
    def stress(self) -> str:
        if not self.hurts:
            return "dies"
        return f"takes {self.damage} damage{' and dies' * self.is_dead}"

    def words(self, rules: RuleSet, hp: int | None, *, numbers: bool) -> str:
        """Without `numbers`, it leaves out AC, hit points and what a save needed. `hp` is what is left."""
        parts = [self._attacks(rules, numbers=numbers)] if self.attacks else []
        for what in dict.fromkeys(each.what for each in self.saves):
            parts.append(_saves([each for each in self.saves if each.what == what], numbers=numbers))
        parts += dict.fromkeys(self.resistances)
        if self.hurts:
            blows = f" ({_listed([each.amount for each in self.hurts], ' + ')})" if self.hurts[1:] else ""
            left = f": {self.hurts[0].before} → {hp} hp" if numbers else ""
            parts.append(f"{self.stress}{blows}{left}")
        elif self.is_dead:
            parts.append(self.stress)
        return "; ".join(parts)

    def _attacks(self, rules: RuleSet, *, numbers: bool) -> str:
        hits = [each.rolled.total for each in self.attacks if each.outcome != "miss"]
        misses = [each.rolled.total for each in self.attacks if each.outcome == "miss"]
        criticals = sum(each.outcome == "critical" for each in self.attacks)
        counts = [f"{len(hits)} {'hit' if len(hits) == 1 else 'hits'} ({_listed(hits)})"] * bool(hits)
        counts += [f"{criticals} critical"] * bool(criticals)
        counts += [f"{len(misses)} {'miss' if len(misses) == 1 else 'misses'} ({_listed(misses)})"] * bool(
            misses
        )
        classes = dict.fromkeys(in_force.as_ascending(rules, each.needed) for each in self.attacks)
        return ", ".join(counts) + (f" against AC {_listed(list(classes), ', then ')}" if numbers else "")


def _saves(saves: Sequence[events.Checked], *, numbers: bool) -> str:
    each = [
        f"{'passed' if save.passed else 'failed'} ({save.rolled.total}{f', needing {save.needed}' * numbers})"
        for save in saves
    ]
    return f"save {_listed(each)}"


def _listed(items: Sequence[object], between: str = ", ") -> str:
    return between.join([*map(str, items[:_MOST_NUMBERS]), *["…"] * (len(items) > _MOST_NUMBERS)])


Parts = tuple[list[events.Event], dict[str, Tally], list[events.Event]]


def tallied(result: Result) -> Parts:
    """The events before the tallies, the tallies by target, and the events that are left to tell in full."""
    request = result.request
    trials = sum(isinstance(event, events.Attacked | events.Checked | events.Hurt) for event in result.events)
    is_crowded = len(request.actors) > 2 or len(request.targets) > MOST_IN_FULL
    attacks = (
        sum(isinstance(event, events.Attacked) for event in result.events) if trials > MOST_IN_FULL else 0
    )
    if not (attacks > MOST_IN_FULL or (is_crowded and trials > 2)):
        return list(result.events), {}, []

    actors, targets = {request.actor, *request.actors}, set(request.targets)
    hurt = targets & {event.token for event in result.events if isinstance(event, events.Hurt)}
    before: list[events.Event] = []
    after: list[events.Event] = []
    tallies: dict[str, Tally] = {}
    struck: Tally | None = None  # by the blow whose damage is about to be rolled

    def of(address: str) -> Tally:
        return tallies.get(address) or tallies.setdefault(address, Tally())

    for event in result.events:
        match event:
            case _ if result.is_secret(event):
                (after if tallies else before).append(event)
            case events.Attacked() if event.attacker in actors and event.target in targets:
                struck = of(event.target)
                struck.attacks.append(event)
            case Rolled(purpose="damage", token=None) if struck:
                struck.damage_rolls.append(event)
            case Rolled(purpose="hit-points") if event.token in hurt:
                pass  # its tally starts from the total
            case events.Checked(rolled=Rolled(purpose="save")) if event.token in targets:
                of(event.token).saves.append(event)
            case events.Resisted() if event.token in targets:
                of(event.token).resistances.append(_RESISTANCES[event.how])
            case events.Hurt() if event.token in targets:
                of(event.token).hurts.append(event)
            case events.Remarked(remark="no-damage") if event.token in tallies:
                pass
            case events.Inflicted(token, wound) if wound.condition == "dead" and token in tallies:
                tallies[token].is_dead = True
            case _:
                struck = None if isinstance(event, events.Attacked) else struck
                (after if tallies else before).append(event)
    return before, tallies, after
