"""Rolls, wounds and lengths of time as short phrases."""

from collections.abc import Iterable

from ...rules import ActiveCondition, RuleSet
from ...rules.engine import in_force
from ...rules.events import Bonus, Rolled
from ...rules.names import name_in
from ...rules.schema.modifiers import TRAITS, Modifier
from ...rules.schema.vocabulary import SCORES, Unit

_EDGES = {"advantage": "on attacks", "advantage-against": "on attacks at it", "save-advantage": "on saves"}
_STATS: dict[str, str] = {
    "ac": "AC",
    "attack": "to hit",
    "missile": "to hit with missiles",
    "attacked": "to be hit",
    "max-hp": "maximum hit points",
    "damage-taken": "damage taken",
    "damage-die": "damage die step",
    **{str(ability): ability.upper() for ability in SCORES},
}
_UNTOLD_TRAITS = ("helpless", "fearless", "low", "defenceless", "fails-body-saves", "severed")
_MOMENTS = {
    "above-zero": "healing above 0",
    "magical-healing": "magical healing",
    "stand": "standing up",
    "damaged": "hurt",
    "attack-made": "its next attack",
    "cast": "its next spell",
    "passed-save": "a save is passed",
    "failed-save": "a save is failed",
    "start-turn": "its next turn",
    "end-turn": "the turn ends",
    "end-fight": "the fight ends",
    "short-rest": "a short rest",
    "rest": "a night's rest",
    "day": "a day passes",
    "new-night": "the next game night",
}


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def describe_time(rules: RuleSet, seconds: int) -> str:
    """A few rounds are counted exactly. Anything longer is given in the largest unit that suits it."""
    round_, turn = rules.time.round, rules.time.turn
    rounds = -(-seconds // round_)
    if rounds <= 20 and (seconds < turn or turn == round_):
        return counted(rounds, "round")
    units: list[Unit] = ["week", "day", "hour", "turn" if turn > round_ else "minute"]
    for unit in units:
        count = seconds / rules.seconds_in(unit)
        if count.is_integer():
            return counted(int(count), unit)
        if count >= 2 and not (unit == "hour" and count < 6 and turn > round_):  # those are told in turns
            return f"about {counted(round(count), unit)}"
    return counted(rounds, "round")


def describe_modifiers(modifiers: Iterable[Bonus]) -> str:
    return "".join(f" {modifier.value:+} {modifier.name}" for modifier in modifiers if modifier.value)


def describe_roll(rolled: Rolled) -> str:
    """Such as "2d6kh1 [5, (2)] +1 STR = 6". A die that does not count is in brackets."""
    roll = rolled.roll
    faces = [
        str(face) if counts else f"({face})"
        for pool in roll.pools()
        for face, counts in zip(pool.faces, pool.counted, strict=True)
    ]
    if not (faces or rolled.modifiers):
        return str(rolled.total)
    if len(faces) > 40:
        faces[40:] = ["…"]
    text = f"{roll.expression} [{', '.join(faces)}]" if faces else str(roll.total)
    return f"{text}{describe_modifiers(rolled.modifiers)} = {rolled.total}"


def wound_title(wound: ActiveCondition) -> str:
    title = f"{wound.name} of {wound.detail}" if wound.detail else wound.name
    title += f" ×{wound.times}" if wound.times > 1 and not wound.modifiers else ""
    if wound.part is None:
        return title
    how, _, limb = title.rpartition(" ")
    return f"{how} {wound.part}" if how and wound.part.endswith(limb) else f"{title}, {wound.part}"


def wound_effects(rules: RuleSet, wound: ActiveCondition) -> str:
    """What it does, such as "-2 to hit, +2 to be hit"; empty if that is nothing."""
    if wound.counts_as("dead"):
        return ""
    parts = [words for modifier in wound.modifiers for words in _modifier(rules, modifier, wound.times)]
    parts += [TRAITS[trait].help for trait in wound.traits if trait not in _UNTOLD_TRAITS]
    if (condition := rules.conditions.get(wound.condition)) and condition.text:
        parts.append(condition.text[0].lower() + condition.text[1:].rstrip("."))
    return ", ".join(parts)


def _modifier(rules: RuleSet, modifier: Modifier, times: int) -> list[str]:
    stat, add, parts = _STATS.get(modifier.to, modifier.to), modifier.add, []
    if isinstance(add, int) and add:
        parts.append(_change(rules, modifier.to, add * times))
    elif not isinstance(add, int):
        parts.append(f"+{add.roll} {stat}".replace("+-", "-") if add.is_plain else f"changes {stat}")
    if modifier.times != 1:
        parts.append(f"{modifier.times:.0%} {stat}")
    if modifier.at_least is not None and modifier.to == "ac":
        parts.append(f"AC {in_force.as_ascending(rules, modifier.at_least)} or better")
    elif modifier.at_least is not None:
        parts.append(f"{stat} at least {modifier.at_least}")
    if modifier.at_most is not None:
        parts.append(
            "cannot walk" if (stat, modifier.at_most) == ("move", 0) else f"{stat} at most {modifier.at_most}"
        )
    return [f"{words} if {' and '.join(modifier.if_)}" if modifier.if_ else words for words in parts]


def _change(rules: RuleSet, stat: str, change: int) -> str:
    if stat == "ac" and rules.ac.descending:  # a bare sign would read either way
        return f"AC {abs(change)} {'better' if change > 0 else 'worse'}"
    if stat in _EDGES:
        return f"{'advantage' if change > 0 else 'disadvantage'} {_EDGES[stat]}"
    if stat == "hands":
        return f"{counted(abs(change), 'hand')} {'more' if change > 0 else 'fewer'} to use"
    if stat == "carry" and rules.carrying:
        return f"{change:+} {rules.carrying.unit} carried"
    return f"{change:+} {_STATS.get(stat, stat)}"


def wound_endings(rules: RuleSet, wound: ActiveCondition) -> str:
    """When it ends, such as "dies in 3 rounds without Tourniquet"; empty if it never does."""
    ways = [f"{counted(wound.healing, 'hit point')} of healing"] if wound.healing else []
    ways += [_MOMENTS.get(ending) or name_in(rules.treatments, ending) for ending in wound.until]
    either = " or ".join(filter(None, (", ".join(ways[:-1]), *ways[-1:])))
    if wound.clock is None:
        return f"until {either}" if ways else ""
    time = describe_time(rules, wound.clock)
    if wound.period:
        every = f"every {describe_time(rules, wound.period).removeprefix('1 ')}"
        return f"{every}, until {either}" if ways else every
    if wound.fatal:
        return f"dies in {time} without {either}" if ways else f"dies in {time}"
    return f"for {time} or until {either}" if ways else f"for {time}"


def describe_wound(rules: RuleSet, wound: ActiveCondition) -> str:
    """One line: its name, what it does and when it ends."""
    effects, endings = wound_effects(rules, wound), wound_endings(rules, wound)
    if effects and wound.is_permanent:
        endings = "permanent" if wound.modifiers else "until the GM lifts it"
    details = "; ".join(filter(None, (effects, endings)))
    return f"{wound_title(wound)} ({details})" if details else wound_title(wound)
