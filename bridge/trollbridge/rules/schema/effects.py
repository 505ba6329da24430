"""What a row, a feature, an ability or a wound's ending can do. Each effect is known by its first key."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pydantic import Discriminator, Field, Tag
from typing_extensions import TypeAliasType

from ..model import EMPTY, Map, Model, Some, key
from .amounts import Amount, Duration, Formula, Number, Small, Tests

Gear = Literal["weapon", "offhand", "shield", "armour", "helmet"]

KINDS: dict[str, type["Effect"]] = {}
"""By the key that each starts with."""

Kind = TypeVar("Kind", bound=type["Effect"])


def known_by(first_key: str) -> Callable[[Kind], Kind]:
    def listed(kind: Kind) -> Kind:
        KINDS[first_key] = kind
        return kind

    return listed


class Effect(Model):
    who: Literal["self", "attacker", "target", "actor", "bystander"] = key(
        "self", "Whom it lands on. `self` is whoever the table or feature is about, or an ability's target."
    )


class Endings(Model):
    lasts: Duration | None = key(
        None, 'A length of time: "2d4+9 weeks", "1d4 + con rounds", "1 turn per level".'
    )
    repeats: bool = key(
        False, "`true` if its clock starts again each time, after `then.clock`, until it ends another way."
    )
    healing: Amount | None = key(None, "The hit points of healing that end it.")
    until: Some[str] = key((), "The moments and treatments that end it.", names="moment or treatment")
    real_hours: Annotated[int, Field(ge=1)] | None = key(
        None, "The hours at the table after which it lapses."
    )
    then: Map[str, "Effects"] = key(
        EMPTY,
        "Effects that follow an ending: `clock`, `healing`, `cure`, a moment or a treatment.",
        names="ending",
    )


class Fork(Effect):
    then: "Effects" = key((), "What follows if so.")
    else_: "Effects" = key((), "What follows if not.", alias="else")


class Trial(Effect):
    pass_: "Effects" = key((), "What follows a success.", alias="pass")
    fail: "Effects" = key((), "What follows a failure.")


@known_by("inflict")
class Inflict(Effect, Endings):
    inflict: str = key(
        ..., "Gives a condition. Endings beside it replace the condition's own.", names="condition"
    )
    times: Amount | None = key(None, "It counts so many times over.")
    tied: bool = key(False, "`true` if it ends once the attacker is dead or gone.")
    name: str = key("", "What cards call it, in place of the condition's own name.")


@known_by("cure")
class Cure(Effect):
    cure: str = key(..., "Ends a condition.", names="condition")
    or_: Some[str] = key(
        (),
        "Or one of these. The actor picks, if there is more than one to end.",
        alias="or",
        names="condition",
    )
    amount: Amount | None = key(None, "How many of them, newest first. All, if absent.")


@known_by("treat")
class Treat(Effect):
    treat: str = key(..., "Gives a treatment, as the Treat button does.", names="treatment")


@known_by("transfer")
class Transfer(Effect):
    transfer: str = key(..., "Moves a condition to the actor, with the time it has left.", names="condition")


@known_by("set")
class SetCounter(Effect):
    set: str = key(..., "Sets a counter, or a number of the token's own such as `hp`.", names="counter")
    to: Amount = key(..., "Its new value.")


@known_by("gain")
class Gain(Effect):
    gain: str = key(..., "Adds to a counter.", names="counter")
    amount: Amount = key(Formula.model_construct(), "How much. 1, if absent.")


@known_by("lose")
class Lose(Effect):
    lose: str = key(..., "Takes from a counter.", names="counter")
    amount: Amount = key(Formula.model_construct(), "How much. 1, if absent.")


@known_by("refill")
class Refill(Effect):
    refill: str = key(..., "Fills a counter, or puts it back to where it starts.", names="counter")
    level: Annotated[int, Field(ge=1, le=9)] | None = key(None, "For `slots`: only this spell level.")


@known_by("renew")
class Renew(Effect):
    renew: str = key(..., "Rolls a counter's maximum afresh, and fills it.", names="counter")


@known_by("damage")
class Damage(Effect):
    damage: Amount = key(..., "Deals damage, which can lead to a table like any other.")
    type: str | None = key(None, "Its type.", names="damage type")
    half_on: str | None = key(None, "A save of this kind halves it.", names="save")
    dc: Number | None = key(None, "That save's DC, where saves use one.")
    each: bool = key(False, "`true` to roll for each target. Otherwise one roll serves all of an ability's.")
    blockable: bool | None = key(None, "Whether a shield can take it. If absent, only an ability's.")
    confirm: bool = key(False, "`true` to ask the GM before it kills.")


@known_by("heal")
class Heal(Effect):
    heal: Amount = key(..., "Restores hit points by magic.")


@known_by("drop")
class Drop(Effect):
    drop: Gear = key(..., "Drops that item.")


@known_by("destroy")
class Destroy(Effect):
    destroy: Gear = key(..., "Destroys that item.")


@known_by("wear")
class Wear(Effect):
    wear: Literal["weapon", "shield", "armour"] = key(
        ..., "Takes points off that item, or steps off its die."
    )
    by: Annotated[int, Field(ge=1, le=20)] = key(1, "How many.")
    destroys: bool = key(True, "`false` to keep it when nothing is left.")


@known_by("attack")
class Attack(Effect):
    attack: Number = key(..., "The attacker, or an ability's actor, attacks it with this modifier.")
    weapon: str | None = key(None, "With this, in place of its usual attack.", names="weapon")


@known_by("free_attack")
class FreeAttack(Effect):
    free_attack: Number = key(
        ..., "Offers an attack at once with this modifier, on its foe or the next in reach."
    )


@known_by("use")
class Use(Effect):
    use: str = key(..., "Carries out an ability's or a spell's effects, at no cost.", names="ability")
    with_: Map[str, Amount] = key(EMPTY, "Amounts for its options.", alias="with")


@known_by("table")
class RollTable(Effect):
    table: str = key(..., "Rolls on a table.", names="table")
    dice: Amount | None = key(None, "Other dice than its own.")


@known_by("row")
class GoToRow(Effect):
    row: int = key(..., "Carries out another row of the same table.")


@known_by("shift")
class Shift(Effect):
    shift: Small = key(..., "Moves so many columns. To the left of the first, nothing happens.")


@known_by("say")
class Say(Effect):
    say: str = key(..., "Words for the card. `{name}`, `{target}` or a fact in braces is filled in.")


@known_by("let")
class Let(Effect):
    let: str = key(..., "Gives a name to an amount, which the effects after it can use as a fact.")
    be: Amount = key(..., "The amount, which is rolled once.")
    purpose: str = key("amount", "Its name among typed-in dice.")


@known_by("if")
class If(Fork):
    if_: Tests = key(..., "Tests that must all hold.", alias="if", names="test")


@known_by("chance")
class Chance(Fork):
    chance: Number = key(..., "A chance, such as the 2 of 2 in 6.")
    in_: Annotated[int, Field(ge=1, le=10_000)] = key(100, "Out of how many. 100, if absent.", alias="in")


@known_by("ask")
class Ask(Fork):
    ask: str = key(..., "A yes-or-no question for the token's owner, filled in as `say` is.")
    id: str = key("choice", "Its name under `answers` in a scenario.")
    gm: bool = key(False, "`true` to ask the GM.")


@known_by("save")
class Save(Trial):
    save: str = key(..., "A saving throw of that kind, or `any`.", names="save")
    dc: Number | None = key(None, "Its DC, where saves use one.")
    modifier: Number = key(0, "Added to the roll.")


@known_by("check")
class Check(Trial):
    check: Amount = key(..., "A roll that is passed or failed.")
    at_most: Number | None = key(None, "It passes at or under this.")
    at_least: Number = key(0, "Or else it passes at or over this.")
    name: str = key("check", "What the card calls it.")
    purpose: str = key("check", "Its name among typed-in dice.")


_KEY_OF_KIND: dict[object, str] = {kind: first_key for first_key, kind in KINDS.items()}


def _leading_key(effect: object) -> str | None:
    if isinstance(effect, dict):
        return next((key for key in effect if key in KINDS), None)
    return _KEY_OF_KIND.get(type(effect))


if TYPE_CHECKING:
    _AnyEffect = Effect
else:
    _AnyEffect = Annotated[
        reduce(or_, [Annotated[kind, Tag(first_key)] for first_key, kind in KINDS.items()]),
        Discriminator(
            _leading_key,
            custom_error_type="unknown_effect",
            custom_error_message=f"an effect needs one of these keys: {', '.join(KINDS)}",
        ),
    ]
# With a name of its own its validator is built once, not at each use, which shortens the start.
Effects = TypeAliasType("Effects", Some[_AnyEffect])


def branches_of(effect: Effect) -> tuple[Effects, ...]:
    """The lists of effects of which one follows it at once."""
    if isinstance(effect, Fork):
        return effect.then, effect.else_
    return (effect.pass_, effect.fail) if isinstance(effect, Trial) else ()


def all_within(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        for branch in branches_of(effect):
            yield from all_within(branch)
