"""Whatever a token has a number of: setting it, gaining, losing and refilling."""

from itertools import zip_longest

from ..actions import experience, healing, reason
from ..answers import Choice
from ..events import Changed
from ..schema.effects import Formula, Gain, Lose, Pool, Refill, SetPool
from . import facts, in_force, triggers
from .play import Play, Situation

_LABELS: dict[Pool, str] = {
    "hp": "hit points",
    "temp-hp": "temporary hit points",
    "suit-hp": "suit hit points",
    "reason": "Reason",
    "slots": "spell slots",
    "channels": "Channel Divinity",
    "potions": "potions",
    "gear": "items of gear",
    "xp": "XP",
}


def apply(play: Play, situation: Situation, effect: SetPool | Gain | Lose | Refill) -> None:
    if in_force.is_dead(play[situation.subject]):
        return
    match effect:
        case SetPool(set="hp") if _stays_down(play, situation, effect.to):
            play.remark(situation.subject, "stays-unconscious")
        case SetPool(set=pool):
            put(play, situation, pool, facts.amount(play, situation, effect.to, _LABELS[pool]))
        case Gain(gain=pool):
            gain(
                play, situation, pool, facts.amount(play, situation, effect.amount, f"{_LABELS[pool]} gained")
            )
        case Lose(lose=pool):
            lose(play, situation, pool, facts.amount(play, situation, effect.amount, f"{_LABELS[pool]} lost"))
        case Refill(refill="slots"):
            refill_slots(play, situation.subject, effect.level)
        case Refill(refill=pool):
            if (most := _most(play, situation.subject, pool)) is not None and most > count(
                play, situation.subject, pool
            ):
                put(play, situation, pool, most)


def gain(play: Play, situation: Situation, pool: Pool, amount: int) -> None:
    if pool == "hp":
        healing.heal(play, situation, amount)
    elif pool == "xp":
        experience.award(play, situation.subject, amount)
    elif pool != "reason" or reason.has_pool(play, situation.subject):
        put(play, situation, pool, count(play, situation.subject, pool) + amount)


def lose(play: Play, situation: Situation, pool: Pool, amount: int) -> None:
    if pool == "reason" and not reason.has_pool(play, situation.subject):
        return
    left = count(play, situation.subject, pool)
    if left == 0 and pool != "reason":
        play.remark(situation.subject, "nothing-to-lose", _LABELS[pool])
    put(play, situation, pool, left - amount)
    if pool == "reason" and amount >= max(left, 1):
        triggers.fire(play, situation, "no-reason")


def count(play: Play, address: str, pool: Pool) -> int:
    token = play[address]
    match pool:
        case "suit-hp":
            return in_force.suit_hp(play.rules, token)
        case "slots":
            return sum(token.slots)
        case "channels":
            return in_force.channels_left(play.rules, token)
    return max(getattr(token, pool.replace("-", "_")) or 0, 0)


def put(play: Play, situation: Situation, pool: Pool, wanted: int) -> None:
    """Sets it, within its bounds. One that is already past its maximum is not pulled back."""
    address = situation.subject
    before, most = count(play, address, pool), _most(play, address, pool)
    after = max(wanted if most is None else min(wanted, max(most, before)), 0)
    if after == before:
        return None
    match pool:
        case "slots":
            return _shift_slots(play, address, after - before)
        case "suit-hp":
            play.change(address, suit_damage=(most or 0) - after)
        case "channels":
            play.change(address, channels_used=(most or 0) - after)
        case _:
            play.change(address, **{pool.replace("-", "_"): after})
    play.tell(Changed(address, _LABELS[pool], before, after, situation.house))
    if pool == "hp" and before == 0:
        triggers.fire(play, situation, "above-zero")
    return None


def _most(play: Play, address: str, pool: Pool) -> int | None:
    token = play[address]
    match pool:
        case "hp":
            return token.max_hp
        case "reason":
            return token.max_reason
        case "suit-hp":
            return in_force.suit_hp(play.rules, token.but(suit_damage=0))
        case "channels":
            return in_force.max_channels(play.rules, token)
    return None


def _stays_down(play: Play, situation: Situation, hit_points: Formula) -> bool:
    """A row that leaves its victim in the fight does not bring round one who was out of it."""
    if not in_force.is_down(play[situation.subject]) or play.rules.rulings.blows_wake_the_unconscious:
        return False
    return hit_points.roll != "0"


def _shift_slots(play: Play, address: str, change: int) -> None:
    """One slot at a time, each of the level that its owner picks."""
    for _ in range(abs(change)):
        token = play[address]
        slots = list(token.slots)
        pairs = zip(slots, (*in_force.max_slots(play.rules, token), *slots), strict=False)
        levels = [
            level for level, (left, most) in enumerate(pairs, 1) if (left if change < 0 else left < most)
        ]
        if not levels:
            return
        text = f"Which spell slot does {token.name} {'lose' if change < 0 else 'regain'}?"
        level = int(play.ask("slot", address, text, tuple(Choice(str(n), f"Level {n}") for n in levels)))
        slots[level - 1] += -1 if change < 0 else 1
        _set_slots(play, address, tuple(slots))


def refill_slots(play: Play, address: str, only_level: int | None = None) -> None:
    token = play[address]
    if token.slots:  # a token that lists none does not track them here
        pairs = zip_longest(token.slots, in_force.max_slots(play.rules, token), fillvalue=0)
        slots = [max(pair) if only_level in (None, level) else pair[0] for level, pair in enumerate(pairs, 1)]
        _set_slots(
            play, address, tuple(slots if only_level is None else slots[: max(len(token.slots), only_level)])
        )


def _set_slots(play: Play, address: str, slots: tuple[int, ...]) -> None:
    before = play[address].slots
    if slots != before:
        play.change(address, slots=slots)
        play.tell(Changed(address, _LABELS["slots"], before, slots))
