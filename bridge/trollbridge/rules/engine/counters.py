"""Whatever a token has a number of: setting it, gaining, losing and refilling."""

from contextlib import AbstractContextManager

from ..events import Changed
from ..model import FrozenMap
from ..names import title_of
from ..schema.effects import Gain, Lose, Refill, Renew, SetCounter
from ..schema.vocabulary import SCORES
from ..token import ATTRIBUTES
from . import conditions, experience, facts, gear, healing, modifiers, numbers, rolls, slots, state, triggers
from .play import Play, Situation

OWN_NUMBERS = {
    "hp": "hit points",
    "max-hp": "maximum hit points",
    "temp-hp": "temporary hit points",
    "slots": "spell slots",
    "potions": "potions",
    "gear": "items of gear",
    "xp": "XP",
    "level": "level",
    **{str(score): score.upper() for score in SCORES},
}
"""Those of the token's own fields that effects treat as counters, and what cards call them."""

_MOST = 1_000_000_000


def label_of(play: Play, id: str) -> str:
    return OWN_NUMBERS.get(id) or numbers.counter_named(play.rules, id).name or title_of(id)


def set_(play: Play, situation: Situation, effect: SetCounter) -> None:
    if not is_ready(play, situation, effect.set):
        return
    # A blow that leaves its victim in the fight need not bring round one who was out of it.
    by_zero_table = situation.table is not None and "hit-at-zero" in situation.table.on
    rouses = effect.set == "hp" and effect.to.roll != "0" and state.is_down(play[situation.subject])
    # The damage is read last, because the odds are quicker for a row that does not depend on it.
    if rouses and not play.rules.rulings.blows_wake_the_unconscious and (by_zero_table or situation.damage):
        play.remark(situation.subject, "stays-unconscious")
    else:
        put(play, situation, effect.set, rolls.number(play, situation, effect.to, label_of(play, effect.set)))


def gain(play: Play, situation: Situation, effect: Gain) -> None:
    id = effect.gain
    if not is_ready(play, situation, id):
        return
    with _discreetly(play, id):
        amount = rolls.amount(play, situation, effect.amount, f"{label_of(play, id)} gained")
    if id == "hp":
        healing.heal(play, situation, amount)
    elif id == "xp":
        experience.award(play, situation.subject, amount)
    else:
        put(play, situation, id, count(play, situation.subject, id) + amount)


def lose(play: Play, situation: Situation, effect: Lose) -> None:
    if is_ready(play, situation, effect.lose):
        with _discreetly(play, effect.lose):
            amount = rolls.amount(play, situation, effect.amount, f"{label_of(play, effect.lose)} lost")
        take(play, situation, effect.lose, amount)


def take(play: Play, situation: Situation, id: str, amount: int) -> None:
    left = count(play, situation.subject, id)
    if left <= _least(play, id) and f"no-{id}" not in play.rules.triggering_moments:
        with _discreetly(play, id):
            play.remark(situation.subject, "nothing-to-lose", label_of(play, id))
    put(play, situation, id, left - amount)
    if id not in OWN_NUMBERS and amount >= max(left, 1):
        triggers.fire(play, situation, f"no-{id}")


def refill(play: Play, situation: Situation, effect: Refill) -> None:
    id, address = effect.refill, situation.subject
    view = facts.of(play, address)
    if state.is_dead(view.token):
        return
    if id == "slots":
        slots.refill(play, address, effect.level)
    elif id == "hp":
        put(play, situation, id, max(numbers.max_hp(view) or 0, count(play, address, id)))
    elif id not in OWN_NUMBERS and numbers.keeps(view, id):
        counter = numbers.counter_named(play.rules, id)
        is_unknown = counter.starts is None and numbers.maximum(view, id) is None
        if not (is_unknown and (counter.maximum or counter.hidden)):
            put(play, situation, id, numbers.starting_count(view, id))


def renew(play: Play, situation: Situation, effect: Renew) -> None:
    id, counter = effect.renew, numbers.counter_named(play.rules, effect.renew)
    if counter.maximum is None:
        return
    before, house = play[situation.subject].counters.get(f"max-{id}"), counter.is_house("maximum")
    with _discreetly(play, id):
        most = rolls.amount(play, situation.but(house=house), counter.maximum, counter.name, id)
        store(
            play,
            situation.subject,
            {f"max-{id}": most, **({counter.spent: 0} if counter.spent else {id: most})},
        )
        play.tell(Changed(situation.subject, f"maximum {counter.name}", before, most, house))


def is_ready(play: Play, situation: Situation, id: str) -> bool:
    """False if the token is dead or keeps no such counter. A maximum that is due is rolled now."""
    view, address = facts.about(play, situation), situation.subject
    if id in OWN_NUMBERS or state.is_dead(view.token):
        return not state.is_dead(view.token)
    counter = numbers.counter_named(play.rules, id)
    if not numbers.keeps(view, id):
        if situation.is_direct:
            play.remark(address, "nothing-to-count", label_of(play, id))
        return False
    if counter.maximum is not None and numbers.maximum(view, id) is None:
        if id in view.token.counters:  # it was given a value and no maximum
            store(play, address, {f"max-{id}": view.token.counters[id]})
        elif modifiers.is_had(view, id, counter):
            renew(play, situation, Renew.model_construct(renew=id))
    return True


def count(play: Play, address: str, id: str) -> int:
    """Of a score or a level, without its modifiers."""
    view = facts.of(play, address)
    if id == "level":
        return state.level_of(view.token)
    if id in ("hp", "slots"):
        return numbers.hit_points(view) if id == "hp" else sum(numbers.slots_left(view))
    return (view.token.field(id.replace("-", "_")) or 0) if id in OWN_NUMBERS else numbers.count(view, id)


def put(play: Play, situation: Situation, id: str, wanted: int) -> None:
    """Sets it, within its bounds. One that is already past its maximum is not pulled back."""
    address = situation.subject
    before, most = count(play, address, id), _most(play, address, id)
    after = max(min(wanted, _MOST if most is None else max(most, before)), _least(play, id))
    if after == before or (id == "max-hp" and not before):
        return None
    if id == "slots":
        return slots.shift(play, address, after - before)
    if id == "level":
        return experience.set_level(play, address, after)
    counter = numbers.counter_named(play.rules, id)
    shown = bool if counter.flag else lambda number: number
    with _discreetly(play, id):
        play.tell(Changed(address, label_of(play, id), shown(before), shown(after), situation.house))
    if id in SCORES:
        gear.regear(play, address, play[address].but(**{ATTRIBUTES[id]: after}))
    elif id in OWN_NUMBERS:
        play.change(address, **{id.replace("-", "_"): after})
    else:
        store(play, address, {counter.spent: (most or 0) - after} if counter.spent else {id: after})
    if id == "max-hp":
        conditions.hold_to_maximum(play, address)
    if id == "hp" and before <= 0 < after:
        triggers.fire(play, situation, "above-zero")
    return None


def store(play: Play, address: str, values: dict[str, int]) -> None:
    play.change(address, counters=FrozenMap({**play[address].counters, **values}))


def _least(play: Play, id: str) -> int:
    return play.rules.rulings.lowest_hp if id == "hp" else int(id == "max-hp")


def _most(play: Play, address: str, id: str) -> int | None:
    view = facts.of(play, address)
    if id in OWN_NUMBERS:
        return numbers.max_hp(view) if id == "hp" else 100 if id in (*SCORES, "level") else None
    return 1 if numbers.counter_named(play.rules, id).flag else numbers.maximum(view, id)


def _discreetly(play: Play, id: str) -> AbstractContextManager[None]:
    return play.secretly(numbers.counter_named(play.rules, id).secret)
