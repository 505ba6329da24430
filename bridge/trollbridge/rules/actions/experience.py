"""Award XP: by cause, or for the foes who are beaten."""

import math
from collections.abc import Iterator

from ...errors import Refusal
from ..answers import Choice
from ..engine import conditions, experience, facts, modifiers, state, targets
from ..engine.play import Play
from ..options import Option
from ..schema.amounts import at_step
from ..schema.ruleset import RuleSet
from ..token import Token
from .action import Action

_CAUSES = (
    Choice("foes", "Foes beaten"),
    Choice("puzzles", "Tricks and puzzles"),
    Choice("spending", "Gold spent"),
    Choice("risks", "Outrageous risks"),
)


def _xp(play: Play) -> None:
    options, earners = play.options, targets.living(play)
    cause, amount, split = options.get("cause", "foes"), options.get("amount"), options.get("split", False)
    if amount is None and cause == "foes":
        amount, split = _collect_from_fallen_foes(play, state.side_of(play[earners[0]])), True
        if not amount:
            raise Refusal("No fallen foe has XP left to share out. Fill in the amount, or set the foes' XP.")
    if not amount:
        raise Refusal("There is no XP to give. Fill in the amount.")
    if cause == "spending":
        amount = math.floor(amount * play.rules.house.xp_per_gp_spent)
    what = f"XP ({next(choice.label for choice in _CAUSES if choice.value == cause).lower()})"
    for target in earners:
        token = play[target]
        share = amount * token.xp_share // (100 * len(earners) if split else 100)
        bonus = token.xp_bonus + modifiers.total(facts.of(play, target), "xp")
        experience.award(play, target, share * (100 + bonus) // 100, what, house=cause == "spending")


def _collect_from_fallen_foes(play: Play, side: str) -> int:
    """Marks each, so that one left lying on the map is not paid for again."""

    def worth(foe: Token) -> int:
        foe.require("xp")
        if foe.xp and foe.level is None:
            return foe.xp
        rules, level, plus = play.rules, state.level_of(foe), state.hit_dice(foe)[1]
        if (
            rules.monster_xp_plus and plus and foe.level is None
        ):  # 3+1 is worth more than 3, and 1-1 less than 1
            return at_step(rules.monster_xp_plus, level - (plus < 0))
        return at_step(rules.monster_xp or {0: 0}, level)

    total = 0
    for address in play.read(play.request.company):
        foe = play[address]
        is_beaten = state.is_down(foe) or state.has(foe, "routed") or state.has(foe, "ran-away")
        if is_beaten and state.side_of(foe) != side and not state.has(foe, "xp-given") and worth(foe):
            total += worth(foe)
            conditions.add(play, address, conditions.by_hand(play.rules, foe, "xp-given"))
    return total


def _xp_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("cause", "For", "choice", _CAUSES, "foes")
    yield Option("amount", "XP or gold (blank: share out the fallen foes)", "number", at_least=0)
    yield Option("split", "Share it between the targets", "flag")


XP = Action(
    "xp",
    "Award XP",
    "Gives XP to each target, and makes any advancement rolls that it earns.",
    _xp,
    "Campaign",
    options_for=_xp_options,
    gm_only=True,
)
