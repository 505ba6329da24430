"""Award XP, by cause or for the foes who are beaten; and the levels that it earns."""

import math
from collections.abc import Iterator, Mapping

from ...errors import Refusal
from ..answers import Choice
from ..engine import bands, conditions, experience, facts, modifiers, state, targets
from ..engine.play import Play
from ..options import Option
from ..schema.amounts import at_step
from ..schema.ruleset import RuleSet
from ..token import Token
from .action import Action

_CAUSES = (
    Choice("foes", "Foes beaten"),
    Choice("treasure", "Treasure"),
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
    shares = {target: _share_of(play.rules, play[target]) for target in earners}
    whole = sum(shares.values()) if play.rules.rulings.split_xp == "by-share" else 100 * len(earners)
    for target in earners:
        token = play[target]
        share = amount * shares[target] // (max(whole, 1) if split else 100)
        bonus = token.xp_bonus + modifiers.total(facts.of(play, target), "xp")
        experience.award(play, target, share * (100 + bonus) // 100, what, house=cause == "spending")


def _share_of(rules: RuleSet, token: Token) -> int:
    """In percent. A sheet that has been left at 100 says nothing of a henchman's."""
    return rules.rulings.henchman_xp if token.role == "henchman" and token.xp_share == 100 else token.xp_share


def _collect_from_fallen_foes(play: Play, side: str) -> int:
    """Marks each, so that one left lying on the map is not paid for again."""

    def worth(foe: Token) -> int:
        foe.require("xp")
        if foe.xp and foe.level is None:
            return foe.xp
        rules = play.rules
        for_each_special = _by_hit_dice(foe, rules.special_xp, rules.special_xp_plus)
        plain = _by_hit_dice(foe, rules.monster_xp, rules.monster_xp_plus)
        return plain + foe.counters.get("specials", 0) * for_each_special

    total = 0
    for address in bands.company(play):
        foe = play[address]
        is_beaten = state.is_down(foe) or state.has(foe, "routed") or state.has(foe, "ran-away")
        if is_beaten and state.side_of(foe) != side and not state.has(foe, "xp-given") and worth(foe):
            total += worth(foe)
            conditions.add(play, address, conditions.by_hand(play.rules, foe, "xp-given"))
    return total


def _by_hit_dice(foe: Token, steps: Mapping[int, int] | None, with_plus: Mapping[int, int] | None) -> int:
    """3+1 is worth more than 3, and 1-1 less than 1."""
    level, plus = state.level_of(foe), state.hit_dice(foe)[1]
    if with_plus and plus and foe.level is None:
        return at_step(with_plus, level - (plus < 0))
    return at_step(steps or {0: 0}, level)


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


def _level_up(play: Play) -> None:
    rising = targets.living(play)
    for token in (play[target] for target in rising):
        token.require("xp", "level")
        thresholds, level = state.xp_thresholds(play.rules, token), state.level_of(token)
        if not thresholds:
            raise Refusal(f"{token.name} needs a class and a level to gain one. Use Set up token.")
        if level >= len(thresholds):
            raise Refusal(f"{token.name} is at the top level of the class already.")
        if token.xp < thresholds[level] and not play.options.get("force"):
            raise Refusal(
                f"{token.name} has {token.xp:,} XP, and level {level + 1} takes {thresholds[level]:,}. "
                'The GM can tick "Whatever the XP".'
            )
    for target in rising:
        experience.set_level(play, target, state.level_of(play[target]) + 1)
        experience.offer_level(play, target)


LEVEL_UP = Action(
    "level-up",
    "Level up",
    "Gains one level: rolls its hit points, and moves the attack bonus and saves.",
    _level_up,
    "Campaign",
    whom="selected",
    options_for=lambda _: [Option("force", "Whatever the XP", "flag", gm_only=True, rare=True)],
)
