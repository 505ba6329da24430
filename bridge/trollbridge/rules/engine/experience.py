"""XP, advancement rolls, and all that moves with a level."""

from ...dice import parse
from ..events import Changed, Checked, Offered
from ..model import FrozenMap
from ..schema.amounts import Formula, at_step
from ..schema.effects import Inflict
from ..schema.ruleset import RuleSet
from ..token import Token
from . import conditions, facts, numbers, saves, state
from .play import Play, Situation

_MOST_XP = 1_000_000_000
_MOST_ROLLS = 1_000  # for one award; far more than reach the top level
_HIT_DIE = Formula.model_construct(roll="hit-die", plus={"con": 1})


def award(play: Play, address: str, amount: int, what: str = "XP", *, house: bool = False) -> None:
    before = play[address].xp
    token = play.change(address, xp=min(before + amount, _MOST_XP))
    play.tell(Changed(address, what, before, token.xp, house))
    thresholds = state.xp_thresholds(play.rules, token)
    if not thresholds:
        return
    if state.class_of(play.rules, token) and play.rules.rulings.advancement == "rolls":
        for _ in range(min(token.xp // thresholds[1] - before // thresholds[1], _MOST_ROLLS)):
            _roll_to_advance(play, address)
    else:
        offer_level(play, address)


def level_earned(rules: RuleSet, token: Token) -> int:
    return sum(token.xp >= needed for needed in state.xp_thresholds(rules, token))


def offer_level(play: Play, address: str) -> None:
    token = play[address]
    if (earned := level_earned(play.rules, token)) > max(state.level_of(token), 1):
        play.remark(address, "level-reached", earned)
        if play.rules.actions.get("level-up"):
            play.tell(Offered(f"Level up: {token.name}", "level-up", (address,)))


def _roll_to_advance(play: Play, address: str) -> None:
    level = state.level_of(play[address])
    if level >= numbers.TOP_LEVEL:
        return
    rolled = play.roll("advancement", parse("1d20"))
    play.tell(Checked(address, "advancement roll", rolled, level + 1, False, rolled.total > level))
    if rolled.total > level:
        set_level(play, address, level + 1)


def set_level(play: Play, address: str, level: int) -> None:
    """Hit points, saves and attack bonus move at once; anything else waits for training."""
    before = facts.of(play, address)
    old, plus = state.level_of(before.token), state.hit_dice(before.token)[1]
    if before.token.level is None and before.token.hd is not None:
        play.change(address, hd=f"{level}{plus:+}" if plus and level else str(level))
    else:
        play.change(address, level=level)
    play.tell(Changed(address, "level", old, level))
    _move_hit_points(play, address, old, level)
    _move_with_tables(play, address, before)
    own_class = state.class_of(play.rules, before.token)
    for _ in range(old, level) if own_class and own_class.trains else ():
        conditions.inflict(play, Situation(address), Inflict(inflict="in-training"))


def _move_hit_points(play: Play, address: str, old: int, new: int) -> None:
    """Nobody knows what a lost level once rolled, so it takes an even share."""
    hp, most = play[address].hp, play[address].max_hp
    if hp is None:
        return
    most = hp if most is None else most
    if new > old:
        change = sum(hit_points_for_level(play, address, level + 1) for level in range(old, new))
        hp = max(hp, 0) + change
    else:
        change = min(max(most * new // old, 1) - most, 0)
        hp = max(hp + change, min(hp, 1))
    play.change(address, hp=hp, max_hp=most + change)
    play.tell(Changed(address, "maximum hit points", most, most + change))


def _move_with_tables(play: Play, address: str, before: facts.Facts) -> None:
    """Numbers that the sheet holds move by as much as the class table does."""
    token, views = before.token, (before, facts.of(play, address))
    attack = [numbers.table_attack_bonus(view).value for view in views]
    moves = {"attack_bonus": attack}
    if play.rules.rulings.saves == "target":
        moves["save"] = [saves.table_number(view, saves.ANY)[0] for view in views]
        by_kind = {kind: [saves.table_number(view, kind)[0] for view in views] for kind in token.saves}
        moved = {kind: token.saves[kind] + new - old for kind, (old, new) in by_kind.items()}
        play.change(address, saves=FrozenMap(moved))
    for field, (old, new) in moves.items():
        own = getattr(token, field)
        if own is not None:
            old, new = own, own + new - old  # noqa: PLW2901
            play.change(address, **{field: new})
        if new != old:
            play.tell(Changed(address, field.replace("_", " "), old, new))


def hit_points_for_level(play: Play, address: str, level: int) -> int:
    own_class = state.class_of(play.rules, play[address])
    if own_class and own_class.fixed_hp and level >= min(own_class.fixed_hp):
        return at_step(own_class.fixed_hp, level)
    rolled = play.roll("amount", *facts.of(play, address).rollable(_HIT_DIE))
    return max(
        play.show(rolled, "Hit points", address, house=bool(own_class and own_class.is_house("hit_die"))), 1
    )
