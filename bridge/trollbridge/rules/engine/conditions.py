"""Puts conditions on tokens and takes them off."""

from collections.abc import Callable

from ...dice import Expression, parse
from ...errors import Refusal
from ..active_condition import ActiveCondition
from ..answers import NO, Choice
from ..events import Changed, Ended, Inflicted, Offered
from ..model import FrozenMap
from ..names import name_in
from ..schema.amounts import Length
from ..schema.definitions import Condition
from ..schema.effects import Cure, Endings, Inflict, Transfer
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import CHOSEN
from ..token import MAX_CONDITIONS, MAX_WOUNDS, Token
from . import effects, facts, gear, modifiers, numbers, rolls, state
from .play import Play, Situation
from .view import View

FAILED_SAVE = "The failed save has proved fatal."
NO_TRACKER = "now"  # stands for the round when no tracker is running

_BLANK = ActiveCondition.model_construct(condition="", name="")
_UNKNOWN = Condition.model_construct()


def as_defined(rules: RuleSet, condition: str) -> ActiveCondition:
    """What the condition does, with no ending yet. An unknown one is a label that does nothing."""
    ids = [condition]
    for id in ids:
        ids += [other for other in rules.conditions.get(id, _UNKNOWN).includes if other not in ids]
    own, *_ = definitions = [rules.conditions.get(id, _UNKNOWN) for id in ids]
    if own.fatal and "dying" not in ids:
        ids.append("dying")
    return _BLANK.but(
        condition=condition,
        name=name_in(rules.conditions, condition),
        includes=tuple(ids[1:]),
        house=own.is_house(),
        hidden=own.hidden,
        stacks=own.stacks,
        fatal=own.fatal,
        modifiers=tuple(
            one.but(to=one.to or stat) for each in definitions for stat, one in each.changes.items()
        ),
        traits=tuple(dict.fromkeys(trait for each in definitions for trait in each.traits)),
        immune=tuple(name for each in definitions for name in each.immune),
    )


def visible(rules: RuleSet) -> dict[str, Condition]:
    return {id: condition for id, condition in rules.conditions.items() if not condition.hidden}


def by_hand(rules: RuleSet, token: Token, condition: str) -> ActiveCondition:
    """For an icon that someone added. It takes those of its usual endings that need no dice."""
    usual = rules.conditions.get(condition, _UNKNOWN)
    new = _ending_as(as_defined(rules, condition), usual.until, token).but(then=usual.then)
    if usual.lasts and usual.lasts.is_plain and (dice := parse(usual.lasts.roll)).is_flat:
        clock = max(dice.low, 1) * rules.seconds_in(usual.lasts.unit)
        return new.but(clock=clock, period=clock if usual.repeats else None)
    return new


def is_immune(view: View, new: ActiveCondition) -> bool:
    """To it, or to the first that it is a kind of: whoever cannot be paralysed cannot be held."""
    return modifiers.is_immune(view, (new.condition, *new.includes[:1]))


def _meant(play: Play, situation: Situation, condition: str) -> str:
    is_chosen = condition == CHOSEN and CHOSEN not in play.rules.conditions
    return str(situation.known.get("condition", "")) if is_chosen else condition


def inflict(play: Play, situation: Situation, effect: Inflict) -> None:
    id, subject = _meant(play, situation, effect.inflict), situation.subject
    if id == "dead" or state.is_dead(play[subject]):
        return kill(play, subject, confirm=FAILED_SAVE if situation.confirm_death else None)
    if not id:
        return None
    usual, new = play.rules.conditions.get(id, _UNKNOWN), as_defined(play.rules, id)
    view = facts.about(play, situation)
    if is_immune(view, new):
        return play.remark(subject, "immune", new.name.lower())
    endings = usual.but(**{key: given for key in Endings.model_fields if (given := getattr(effect, key))})
    situation = situation.but(house=situation.house or usual.is_house("lasts"))
    new = _ending_as(new, endings.until, view.token).but(
        name=view.filled_in(effect.name) or new.name,
        times=rolls.amount(play, situation, effect.times, new.name) if effect.times else 1,
        then=endings.then,
        part=situation.part,
        house=new.house or situation.house,
        secret=play.is_secret,
        source=situation.assailant if effect.tied else None,
    )
    if situation.spell and situation.spell.lingers and not new.counts_as("spell"):
        new = new.but(includes=(*new.includes, "spell"))
    if endings.lasts:
        new = _with_clock(play, situation, new, endings.lasts, queues=usual.queues)
    if endings.lasts and endings.repeats:
        amounts = {id: str(given) for id, given in situation.known.items() if isinstance(given, Expression)}
        new = new.but(period=new.clock, known=FrozenMap(amounts))
    if endings.healing:
        new = new.but(healing=rolls.amount(play, situation, endings.healing, "Healing needed"))
    if "fear" in new.traits:
        new = new.but(detail=_feared(play, situation))
    if "new-night" in new.until or endings.real_hours:
        new = new.but(since=play.request.now, real_hours=endings.real_hours)
    return add(play, subject, new)


def add(play: Play, address: str, new: ActiveCondition) -> None:
    """A repeat of one that does not stack only ever lengthens it."""
    token = play[address]
    present = list(token.conditions)
    wounds = 0 if new.hidden else sum(not each.hidden for each in present)
    if (wounds >= MAX_WOUNDS or len(present) >= MAX_CONDITIONS - 1) and new.condition != "dead":
        raise Refusal(f"{token.name} has {MAX_WOUNDS} wounds, the most that fit. Use Remove wound on some.")
    repeats = [] if new.stacks or new.fatal else [old for old in present if _kind(old) == _kind(new)]
    if repeats:
        if new.period:  # its clock runs on
            return
        new = max(new, *repeats, key=lambda each: (each.clock or 0, each.healing or 0))
        present.remove(repeats[0])
    play.change(address, conditions=(*present, new))
    if not new.hidden:
        play.tell(Inflicted(address, new))
    if new.counts_as("dying"):
        offer_treatments(play, address, new)
    if new.changes("hands"):
        gear.let_go(play, address)
    if new.changes("max-hp"):
        hold_to_maximum(play, address)


def hold_to_maximum(play: Play, address: str) -> None:
    hp, most = play[address].hp, numbers.max_hp(facts.of(play, address))
    if hp is not None and most is not None and hp > most:
        play.change(address, hp=most)
        play.tell(Changed(address, "hit points", hp, most))


def offer_treatments(play: Play, address: str, wound: ActiveCondition) -> None:
    for method in wound.until:
        if method in play.rules.treatments:
            label = f"{name_in(play.rules.treatments, method)}: {play[address].name}"
            play.tell(Offered(label, "treat", (address,), {"method": method}, gm_only=wound.secret))


def kill(play: Play, address: str, *, confirm: str | None = None) -> None:
    """With `confirm`, a sentence that gives the cause, the GM is asked first."""
    token = play[address]
    if state.is_dead(token):
        return
    if confirm and play.ask("death", address, f"{confirm} Does {token.name} die?", gm_only=True) == NO:
        play.remark(address, "death-overruled")
        return
    # Other wounds stay, in case the death is overruled.
    play.change(address, conditions=tuple(each for each in token.conditions if not each.counts_as("dying")))
    add(play, address, as_defined(play.rules, "dead"))


def end(
    play: Play, situation: Situation, ending: str, ends: Callable[[ActiveCondition], bool]
) -> list[ActiveCondition]:
    """Ends the subject's conditions that `ends` picks, and does what follows that ending."""
    subject, present = situation.subject, play[situation.subject].conditions
    ended = [each for each in present if ends(each)]
    if ended:
        play.change(subject, conditions=tuple(each for each in present if not ends(each)))
    for each in ended:
        with play.secretly(each.secret):
            if ending == "clock" and each.fatal:
                play.remark(subject, "clock-ran-out", each.name.lower())
            elif not each.hidden and not (ending == "clock" and state.is_dead(play[subject])):
                play.tell(Ended(subject, each, ending))
        if ending == "clock" and each.fatal:
            kill(play, subject, confirm=f"{each.name}: time has run out.")
        if each.changes("max-hp"):
            hold_to_maximum(play, subject)
        if ending in each.then and not state.is_dead(play[subject]):
            effects.apply(
                play,
                situation.but(part=each.part, depth=situation.depth + 1, shared=None),
                each.then[ending],
            )
    return ended


def end_at(play: Play, situation: Situation, ending: str) -> list[ActiveCondition]:
    """Ends the conditions that last until this moment or treatment."""
    return end(play, situation, ending, lambda each: ending in each.until)


def cure(play: Play, situation: Situation, effect: Cure) -> None:
    subject, present = situation.subject, list(play[situation.subject].conditions)
    cured = _to_cure(play, situation, effect)
    if effect.amount and cured:
        left = rolls.amount(play, situation, effect.amount, "How many are cured")
        for place in cured[::-1]:
            each = present[place]
            if each.times > left:
                cured.remove(place)
            if each.times > left > 0:
                present[place] = each.but(times=each.times - left)
                play.tell(Changed(subject, each.name.lower(), each.times, each.times - left))
            left -= each.times
    play.change(subject, conditions=tuple(present))
    end(play, situation, "cure", lambda each: any(each is present[place] for place in cured))


def _to_cure(play: Play, situation: Situation, effect: Cure) -> list[int]:
    """Their places among the subject's conditions. A spell that cures blindness gives no eyes back."""
    token, places = play[situation.subject], {}
    for id in (_meant(play, situation, effect.cure), *effect.or_):
        spares_stumps = situation.spell and "severed" not in play.rules.conditions.get(id, _UNKNOWN).traits
        if found := [
            place
            for place, each in enumerate(token.conditions)
            if each.counts_as(id) and not (spares_stumps and "severed" in each.traits)
        ]:
            places[id] = found
    if len(places) < 2:
        return next(iter(places.values()), [])
    choices = tuple(Choice(id, name_in(play.rules.conditions, id)) for id in places)
    chooser = play.party(situation, "actor") or situation.subject
    return places[play.ask("cure", chooser, f"What is {token.name} cured of?", choices)]


def transfer(play: Play, situation: Situation, effect: Transfer) -> None:
    """Never a lost limb, nor damage to gear."""
    id, sufferer = _meant(play, situation, effect.transfer), play[situation.subject]
    movable = (each for each in sufferer.conditions if not ("severed" in each.traits or each.gear))
    moved, taker = (
        next((each for each in movable if each.counts_as(id)), None),
        play.party(situation, "actor"),
    )
    if moved is None or taker is None:
        name = name_in(play.rules.conditions, id).lower()
        raise Refusal(f'{sufferer.name} has no "{name}" that can be taken. Use Status to see its conditions.')
    end(play, situation, "taken", lambda other: other is moved)
    taken = _ending_as(moved, moved.until, play[taker])
    if taken.until != moved.until:  # it lasted until hit points came back, which the taker never lost
        taken = taken.but(healing=1, until=(*taken.until, "rest"))
    add(play, taker, taken)


def catch_up(play: Play, address: str) -> None:
    """Ends what ran out between clicks: a sheet healed by hand, a dead source, the evening's end."""
    token = play[address]
    if not token.conditions or state.is_dead(token):
        return
    if any("above-zero" in each.until for each in token.conditions) and (token.hp or 0) > 0:
        end_at(play, Situation(address), "above-zero")
    if sources := [each.source for each in token.conditions if each.source]:
        there = play.read([source for source in sources if source not in play.request.gone])
        living = [None, *(source for source in there if not state.is_dead(play[source]))]
        end(play, Situation(address), "source", lambda each: each.source not in living)

    def has_lapsed(each: ActiveCondition) -> bool:
        hours = each.real_hours or play.rules.house.game_night_hours
        return (
            each.since is not None and each.since + hours * play.rules.seconds_in("hour") <= play.request.now
        )

    end(play, Situation(address), "new-night", has_lapsed)


def _ending_as(new: ActiveCondition, until: tuple[str, ...], token: Token) -> ActiveCondition:
    if "above-zero" in until and (token.hp or 0) > 0:  # it would end at once
        until = tuple(ending for ending in until if ending != "above-zero")
    return new.but(until=until)


def _with_clock(
    play: Play, situation: Situation, new: ActiveCondition, lasts: Length, *, queues: bool
) -> ActiveCondition:
    count = rolls.amount(play, situation, lasts, f"How many {lasts.unit}s", "duration")
    token, request = play[situation.subject], play.request
    clock = max(count, 1) * play.rules.seconds_in(lasts.unit)
    if queues:
        clock += max(
            (old.clock or 0 for old in token.conditions if old.condition == new.condition), default=0
        )
    # Whoever has had this round's action already must not count this round as served.
    acting = situation.subject == request.actor and request.action in ("attack", "cast")
    has_acted = acting or (request.round is not None and token.acted == request.round)
    if new.fatal:
        return new.but(clock=clock)
    if has_acted:
        return new.but(clock=clock, spared=request.round or NO_TRACKER)
    return new.but(clock=clock, landed=request.round)


def _feared(play: Play, situation: Situation) -> str | None:
    """None, for a fear that the GM adds without naming its cause, bites everywhere."""
    assailant = situation.assailant
    if "source" in play.options:
        return str(play.options["source"])
    if assailant is not None and not (play.request.secret or assailant in play.request.unseen):
        return play[assailant].name
    return None if situation.table is None and assailant is None else "whatever did this"


def _kind(each: ActiveCondition) -> tuple[object, ...]:
    endings = (each.clock is None, each.healing is None, each.until, each.then)
    return (
        each.condition,
        each.name,
        each.part,
        each.detail,
        each.modifiers,
        each.times,
        each.source,
        *endings,
    )
