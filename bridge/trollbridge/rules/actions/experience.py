"""Experience: awards by cause, advancement rolls, and flaws that earn it."""

import math
from collections.abc import Iterator

from ...dice import parse
from ...errors import Refusal
from ..answers import NO, Choice
from ..engine import conditions, damage, facts, in_force
from ..engine.play import Play, Situation
from ..events import Changed, Checked
from ..options import Option
from ..schema.definitions import Class, at_step
from ..schema.effects import Inflict
from ..schema.ruleset import RuleSet
from ..token import Token
from . import saves
from .action import Action

_CAUSES = (
    Choice("foes", "Foes beaten"),
    Choice("puzzles", "Tricks and puzzles"),
    Choice("spending", "Gold spent"),
    Choice("risks", "Outrageous risks"),
)
_MOST_XP = 1_000_000_000
_MOST_ROLLS = 1_000  # for one award; far more than reach the top level
_TOP_LEVEL = 20  # a d20 cannot beat it


def award(play: Play, address: str, amount: int, what: str = "XP", *, house: bool = False) -> None:
    before = play[address].xp
    token = play.change(address, xp=min(before + amount, _MOST_XP))
    play.tell(Changed(address, what, before, token.xp, house))
    own_class = in_force.class_of(play.rules, token)
    thresholds = _thresholds(play.rules, token)
    if not thresholds:
        return
    if own_class and play.rules.rulings.advancement == "rolls":
        base = thresholds[1]
        for _ in range(min(token.xp // base - before // base, _MOST_ROLLS)):
            _roll_to_advance(play, address, own_class)
    elif (earned := sum(token.xp >= needed for needed in thresholds)) > max(in_force.level_of(token), 1):
        play.remark(address, "level-reached", earned)


def _thresholds(rules: RuleSet, token: Token) -> tuple[int, ...]:
    """The XP needed for each level, or nothing for a token that does not gain levels."""
    own_class = in_force.class_of(rules, token)
    thresholds = own_class.xp if own_class and own_class.xp else rules.xp
    return thresholds if token.level is not None and len(thresholds) > 1 and thresholds[1] > 0 else ()


def _roll_to_advance(play: Play, address: str, own_class: Class) -> None:
    level = in_force.level_of(play[address])
    if level >= _TOP_LEVEL:
        return
    rolled = play.roll("advancement", parse("1d20"))
    play.tell(Checked(address, "advancement roll", rolled, level + 1, False, rolled.total > level))
    if rolled.total > level:
        _gain_level(play, address, own_class, level + 1)


def _gain_level(play: Play, address: str, own_class: Class, level: int) -> None:
    """Hit points, save and attack bonus come at once; anything else waits for training."""
    rules, before = play.rules, play[address]
    after = play.change(address, level=level)
    play.tell(Changed(address, "level", level - 1, level))
    if before.hp is not None:
        gained = hit_points_for_level(play, address, own_class, level)
        most = before.max_hp if before.max_hp is not None else before.hp
        play.change(address, hp=max(before.hp, 0) + gained, max_hp=most + gained)
        play.tell(Changed(address, "maximum hit points", most, most + gained))
    # Numbers that the sheet holds move by as much as the class table does.
    attack = [in_force.table_attack_bonus(rules, token).value for token in (before, after)]
    save = [saves.number_to_meet(rules, token.but(save=None), "")[0] for token in (before, after)]
    for field, label, (old, new) in (("attack_bonus", "attack bonus", attack), ("save", "save", save)):
        own = getattr(before, field)
        if own is not None:
            old, new = own, own + new - old  # noqa: PLW2901
            play.change(address, **{field: new})
        if new != old:
            play.tell(Changed(address, label, old, new))
    if own_class.trains:
        conditions.inflict(play, Situation(address), Inflict(inflict="in-training"))


def hit_points_for_level(play: Play, address: str, own_class: Class, level: int) -> int:
    if own_class.fixed_hp and level >= min(own_class.fixed_hp):
        return at_step(own_class.fixed_hp, level)
    token = play[address]
    rolled = play.roll(
        "amount", facts.hit_die(play, token), [in_force.ability_modifier(play.rules, token, "con")]
    )
    return max(play.show(rolled, "Hit points", address, house=own_class.is_house("hit_die")), 1)


def _xp(play: Play) -> None:
    options, targets = play.options, damage.living_targets(play)
    cause, amount, split = options.get("cause", "foes"), options.get("amount"), options.get("split", False)
    if amount is None and cause == "foes":
        amount, split = _collect_from_fallen_foes(play, in_force.side_of(play[targets[0]])), True
        if not amount:
            raise Refusal("No fallen foe has XP left to share out. Fill in the amount, or set the foes' XP.")
    if not amount:
        raise Refusal("There is no XP to give. Fill in the amount.")
    if cause == "spending":
        amount = math.floor(amount * play.rules.house.xp_per_gp_spent)
    what = f"XP ({next(choice.label for choice in _CAUSES if choice.value == cause).lower()})"
    for target in targets:
        token = play[target]
        share = amount * token.xp_share // (100 * len(targets) if split else 100)
        award(play, target, share * (100 + token.xp_bonus) // 100, what, house=cause == "spending")


def _collect_from_fallen_foes(play: Play, side: str) -> int:
    """Marks each, so that one left lying on the map is not paid for again."""

    def worth(foe: Token) -> int:
        foe.require("xp")
        if foe.xp and foe.level is None:
            return foe.xp
        rules, level, plus = play.rules, in_force.level_of(foe), in_force.hit_dice(foe)[1]
        if (
            rules.monster_xp_plus and plus and foe.level is None
        ):  # 3+1 is worth more than 3, and 1-1 less than 1
            return at_step(rules.monster_xp_plus, level - (plus < 0))
        return at_step(rules.monster_xp or {0: 0}, level)

    total = 0
    for address in play.read(play.request.company):
        foe = play[address]
        is_beaten = in_force.is_down(foe) or in_force.has(foe, "routed") or in_force.has(foe, "ran-away")
        if is_beaten and in_force.side_of(foe) != side and not in_force.has(foe, "xp-given") and worth(foe):
            total += worth(foe)
            conditions.add(play, address, conditions.by_hand(play.rules, foe, "xp-given"))
    return total


def _xp_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("cause", "For", "choice", _CAUSES, "foes")
    yield Option("amount", "XP or gold (blank: share out the fallen foes)", "number", at_least=0)
    yield Option("split", "Share it between the targets", "flag")


def _flaw(play: Play) -> None:
    rules, address, token = play.rules, play.actor, play[play.actor]
    assert rules.flaws is not None
    thresholds, level = _thresholds(rules, token), max(in_force.level_of(token), 1)
    if not thresholds:
        raise Refusal(f"{token.name} needs a class and a level to earn XP from a flaw. Use Set up token.")
    if rules.rulings.advancement == "rolls":
        span = thresholds[1] if level < _TOP_LEVEL else 0
    else:
        span = thresholds[level] - thresholds[level - 1] if level < len(thresholds) else 0
    if not span:
        play.remark(address, "top-level")
        return
    earned = max(math.floor(span * rules.flaws.percent / 100), 1)
    flaw = play.options.get("flaw", "a flaw")
    text = f"{token.name} claims {earned:,} XP for being hindered by {flaw}. Allow it?"
    if not play.request.gm and play.ask("flaw", address, text, gm_only=True) == NO:
        play.remark(address, "flaw-declined")
        return
    award(play, address, earned, f"XP ({flaw})")
    _count_claim(play, address, rules.flaws.review_per_hour, rules.flaws.review_per_night)


def _count_claim(play: Play, address: str, per_hour: int, per_night: int) -> None:
    now, hour = play.request.now, play.rules.seconds_in("hour")
    since = now - play.rules.house.game_night_hours * hour
    tonight = [*(claim for claim in play[address].flaw_claims if claim > since), now][-100:]
    play.change(address, flaw_claims=tuple(tonight))
    this_hour = sum(claim > now - hour for claim in tonight)
    if len(tonight) > per_night:
        play.remark(address, "flaw-often-night", len(tonight))
    elif this_hour > per_hour:
        play.remark(address, "flaw-often-hour", this_hour)


XP = Action(
    "xp",
    "Award XP",
    "Gives XP to each target, and makes any advancement rolls that it earns.",
    _xp,
    "Campaign",
    options_for=_xp_options,
    gm_only=True,
)
FLAW = Action(
    "flaw",
    "Claim a flaw",
    "Claims XP for a flaw that has just done real harm. The GM approves it.",
    _flaw,
    "Campaign",
    actor="required",
    targets="none",
    options_for=lambda _: [Option("flaw", "Which flaw", "text")],
)
