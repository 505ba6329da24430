"""The things that a rule set lists by name, other than gear and tables."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from ..model import EMPTY, DiceText, Map, Model, Some, as_text, key
from .amounts import Amount, Number, Small, Steps, Tests, TestText
from .effects import Effects, Endings
from .modifiers import Carrier, Trait
from .vocabulary import ROLES, Group, Role, Roles, ScoreName

Needs = Map[TestText, str]


class Definition(Model):
    name: str = key("", "Shown on cards. The id, if absent.")
    aliases: Some[str] = key((), "Other names that sheets and stat blocks use for it.")
    house: bool | Some[str] = key(False, "`true`, or a list of its keys: cards mark these as house defaults.")

    def is_house(self, key: str = "") -> bool:
        return self.house if isinstance(self.house, bool) else key in self.house


class Owned(Definition):
    """Something that only some tokens have."""

    text: str = key("", "What it does, in words for the card.")
    roles: Roles | None = key(
        None, "Whom it is for: any of `pc`, `boss`, `henchman` and `minion`, or `everyone`."
    )
    for_: Tests = key((), "Tests that a token must pass to have it.", alias="for", names="test")
    granted: bool = key(
        False, "`true` if a token has it only by listing it, or through a feature that unlocks it."
    )
    secret: bool = key(False, "`true` if it is for the GM's eyes only.")

    @property
    def roles_meant(self) -> tuple[Role, ...]:
        return ROLES if self.roles is None else self.roles


class Counter(Owned):
    maximum: Amount | None = key(
        None, "The most that it holds. Dice are rolled for each token when first needed."
    )
    starts: int | None = key(None, "Where it starts and is refilled to. Its maximum, or else 0, if absent.")
    refills: Some[str] = key((), "The moments that refill it.", names="moment")
    flag: bool = key(False, "`true` if it is only ever yes or no.")
    absorbs: bool = key(False, "`true` if damage comes off it before hit points.")
    goes_with: Literal["weapon", "armour"] | None = key(
        None, "The item that it belongs to, and is put away with."
    )
    spent: str | None = key(None, "A name under which to keep what is spent, so that it follows its maximum.")
    hidden: bool = key(False, "`true` to leave it out of Status and Set up token.")


class Condition(Definition, Carrier, Endings):
    text: str = key("", "Shown on the card.")
    includes: Some[str] = key((), "Other conditions that it counts as, with what they do.", names="condition")
    traits: Some[Trait] = key((), "What else it does to the bearer.")
    immune: Some[str] = key((), "Conditions and abilities that cannot touch the bearer.", names="immunity")
    fatal: bool = key(False, "`true` if it kills when its clock runs out.")
    stacks: bool = key(False, "`true` if a second one counts as well.")
    queues: bool = key(False, "`true` if a second one's clock starts when the first runs out.")
    hidden: bool = key(False, "`true` if it is only there to be counted or tested.")


class Trigger(Owned):
    """Something that happens by itself at certain moments, to certain tokens."""

    on: Some[str] = key((), "The moments at which it fires by itself.", names="moment")
    if_: Tests = key((), "Tests that must all hold at the time.", alias="if", names="test")
    do: Effects = key((), "Its effects. A table's follow every roll on it.")

    @property
    def roles_meant(self) -> tuple[Role, ...]:
        return super().roles_meant if self.roles is not None or self.granted else ("pc", "boss")


class Feature(Trigger, Carrier):
    grants: Some[Trait] = key((), "Traits that the token has while the tests hold.")
    immune: Some[str] = key((), "Conditions and abilities that cannot touch it.", names="immunity")
    unlocks: Some[str] = key((), "Granted abilities that it gives.", names="action")
    range: int | None = key(None, "Of those abilities, in feet, in place of their own.")


class AbilityOption(Model):
    kind: Literal["number", "dice", "flag", "text", "choice", "score", "condition", "save"] = key(
        "number", "What it takes. Effects read it by its id, as a fact; a condition or a save, as `chosen`."
    )
    label: str = key("", "Shown in the dialog. The id, if absent.")
    choices: Some[str] = key((), "For a choice. The one that is picked is a fact too.")
    preset: Annotated[str, BeforeValidator(as_text)] = key("", "Its value unless another is given.")
    required: bool = key(False, "`true` if it must be filled in.")
    at_least: int | None = key(None, "For a number, the least that it can be.")
    rare: bool = key(False, "`true` if the dialog may tuck it away.")


def _as_costs(value: object) -> object:
    return {value: 1} if isinstance(value, str) else value


class Budget(Model):
    """How far an ability reaches among its targets. It goes to the weakest first."""

    amount: Amount = key(..., "How much there is to spend. Its facts are the weakest target's.")
    cost: Number = key(1, "What each target takes of it, such as `hit-dice`.")
    at_least_one: bool = key(False, "`true` if the weakest is reached, whatever it costs.")
    spread: bool = key(
        False, "`true` to deal it all out in turn, as with missiles. Each target's part is the fact `share`."
    )
    name: str = key("Hit dice affected", "What the card calls it.")


class Ability(Owned, Carrier):
    """A button. Its `changes` count for its actor while it is being used."""

    group: Group = key("Fight", "The heading that its button goes under.")
    gm_only: bool = key(False, "`true` if only the GM can click it.")
    power: bool = key(
        False,
        "`true` for a monster's power, which stat blocks can name. It has a button only if it has `targets`.",
    )
    actor: bool = key(True, "`false` if nobody does it, as with a horror or a trap.")
    effortless: bool = key(False, "`true` if it is no action, so that even the stunned can use it.")
    costs: Annotated[Map[str, Number], BeforeValidator(_as_costs, dict[str, Number] | str)] = key(
        EMPTY, "A counter that it spends one of, or amounts by counter.", names="counter"
    )
    needs: Needs = key(EMPTY, "Tests on the actor, each with the words that refuse it.", names="test")
    approval: str = key("", "A question for the GM, who must say yes before a player can use it.")
    targets: Literal["self", "one", "another", "many", "everyone", "nobody"] = key(
        "self", "Whom it is used on."
    )
    whom: Literal["foe", "friend", "anyone"] | None = key(
        None,
        "Who is offered first as its target. If absent, a friend for healing, or else as its group suggests.",
    )
    range: Number | None = key(None, "In feet. Past it the GM is asked.")
    affects: Tests = key((), "Tests that a target must pass to be affected.", names="test")
    budget: Budget | None = key(None, "Limits how many of those are affected.")
    magical: bool = key(False, "`true` if its damage is magical.")
    options: Map[str, AbilityOption] = key(EMPTY, "What its dialog asks, by id.")
    first: Effects = key((), "Effects on the actor, once, before the targets'.")
    do: Effects = key((), "Effects on each target.")

    @property
    def has_button(self) -> bool:
        return not self.power or self.targets != "self"


class Spell(Ability):
    """An ability behind the Cast button, which spends a slot."""

    levels: Annotated[Map[str, Annotated[int, Field(ge=0, le=9)]], Field(min_length=1)] = key(
        ..., "Its level for each class, or tag such as a domain, that can cast it. 0 needs no slot."
    )
    magical: bool = key(True, "`false` if its damage is not magical.")
    lingers: bool = key(
        True, "`false` if the conditions that it leaves are no magic, and cannot be dispelled."
    )

    @model_validator(mode="after")
    def _is_no_button(self) -> Self:
        if not self.actor or self.effortless or self.targets in ("everyone", "nobody"):
            raise ValueError(
                "a spell is someone's action, on self, one, another or many: make this an ability"
            )
        return self


class Class(Definition, Carrier):
    hit_die: DiceText = key("1d8", "Rolled for each level.")
    fixed_hp: Steps[int] | None = key(None, "Steps of hit points gained in place of a die.")
    attacks_as: str | None = key(
        None, "Its column of the attack table, if not its own.", names="attack column"
    )
    saves: Map[str, Steps[int]] = key(
        EMPTY, "Steps of the number to meet, by kind of save; `any` serves for the rest.", names="save"
    )
    save_bonuses: Map[str, Small] = key(EMPTY, "By kind of save.", names="save")
    proficient_saves: Some[str] = key((), "Kinds of save that add the proficiency bonus.", names="save")
    strength_bonus: bool = key(True, "`false` if it takes only the penalties of STR.")
    shields: bool = key(True, "`false` if it may not use one.")
    paired_weapons: bool = key(True, "`false` if it may not fight with two.")
    two_handers: Some[str] | None = key(None, "The only two-handed weapons that it may use.", names="weapon")
    xp: tuple[int, ...] = key((), "The XP needed for each level, from the first.")
    trains: bool = key(False, "`true` if each level needs training.")
    slots: str | None = key(None, "Its slot table.", names="slot table")
    casts_as: str | None = key(None, "The class whose spells it casts, if not its own.")
    short_rest_slots: bool = key(False, "`true` if a short rest restores its slots.")


class Monster(Definition):
    statblock: str = key(..., "Its stat block, in any layout that can be pasted.")
    tags: Some[str] = key((), "What it is, such as `undead`.", names="tag")
    token: Mapping[str, Any] = key(EMPTY, "Any keys of a token in a scenario. They beat the stat block.")


class SaveKind(Definition):
    ability: ScoreName | None = key(None, "The ability score whose modifier is added.")


class Treatment(Definition):
    text: str = key("", "Shown on the card.")
    magical: bool = key(False, "`true` if a player can claim it only with the GM's approval.")
