"""The switches and numbers that the engine reads."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from ..model import DiceText, Model, Some, key
from .amounts import Share, Steps, Tests
from .vocabulary import Roles

Positive = Annotated[int, Field(ge=1)]


class ArmourClass(Model):
    descending: bool = key(False, "`true` if a lower AC is better.")
    unarmoured: int = key(10, "The AC of the unarmoured, counted upwards: 10 is a descending 9.")
    shield: int = key(1, "What a shield is worth.")


class Time(Model):
    round: Positive = key(10, "Its length in seconds.")
    turn: Positive = key(600, "Its length in seconds.")


class Scores(Model):
    general: Steps[int] = key(..., "Steps of modifier by score, wherever no other is given.")
    melee: Steps[int] | None = key(None, "Steps by STR, to hit.")
    damage: Steps[int] | None = key(None, "Steps by STR, to damage.")
    initiative: Steps[int] | None = key(None, "Steps by DEX.")
    carry: Steps[int] | None = key(None, "Steps by STR, of weight carried.")
    house_from: int | None = key(None, "The score from which modifiers are house defaults.")


class Rulings(Model):
    attack_table: str = key(..., "Which of `attack_tables` is used.", names="attack table")
    natural_20_hits: bool = key(True, "Whether a natural 20 always hits.")
    natural_1_misses: bool = key(True, "Whether a natural 1 always misses.")
    criticals: Literal["none", "range", "natural-20", "double-dice", "most-damage"] = key(
        "none",
        "A critical is a `range` from 20 less the attack bonus, or a `natural-20`; "
        "or a 20 that rolls `double-dice`, or does the `most-damage`.",
    )
    widest_critical: int = key(5, "The lowest face that a range can reach.")
    least_damage: int = key(1, "The least that a hit does, whatever its penalties.")
    hit_dice_plus_rounds_up: bool = key(False, "Whether 3+1 hit dice attack as 4.")
    missiles_add_dex_to_damage: bool = key(False, "Whether DEX counts in a missile's damage.")
    paired_weapons: Literal["best-die", "no-gain"] = key("no-gain", "What a weapon in each hand is worth.")
    weapon_dice_for_monsters: bool = key(
        False, "Whether a monster's weapon of 1d8 or less does these rules' damage, and not its sheet's."
    )
    advantage: bool = key(False, "Whether the Attack dialog shows advantage up front.")
    into_melee: Literal["off", "test-friend", "hit-friend"] = key(
        "off", "A shot into melee that is no critical."
    )
    into_melee_by_range: bool = key(
        False, "Whether such a shot finds its mark from 20 less the attack bonus, whatever a critical is."
    )
    natural_saves: bool = key(False, "Whether a natural 20 always passes a save, and a 1 always fails.")
    initiative: Literal["weapon", "sides", "d6", "d20"] = key(
        "sides", "By weapon, by sides, a d6 each in every round, or a d20 each for the fight."
    )
    bands: bool = key(
        True, "Whether minions of one name and kind share a place on the tracker, which the dead leave."
    )
    initiative_modifier: Literal["initiative", "general"] = key("initiative", "Which DEX steps count.")
    survivors: Roles = key(("pc", "boss"), "The roles that live at 0 hit points. Everyone else dies there.")
    lowest_hp: Annotated[int, Field(le=0)] = key(0, "How far below 0 the hit points of those roles can go.")
    damage_at_zero: bool = key(False, "Whether damage is still rolled against a token at 0.")
    first_die_picks_column: bool = key(
        False, "Whether only the first of several damage dice picks the column."
    )
    blows_wake_the_unconscious: bool = key(
        False, "Whether a row or feature that a blow sets off can set the hit points of the unconscious."
    )
    any_cure_suffices: bool = key(False, "Whether any magical healing pays off a wound.")
    saves: Literal["target", "dc"] = key("target", "Against a number of the saver's own, or a DC.")
    advancement: Literal["thresholds", "rolls"] = key("thresholds", "By thresholds of XP, or by rolls.")
    henchman_xp: Annotated[int, Field(ge=0, le=100)] = key(
        100, "A henchman's share of XP in percent, unless the token gives another."
    )
    split_xp: Literal["by-head", "by-share"] = key(
        "by-head", "Whether what a henchman does not get is lost, or goes to the others."
    )
    higher_slots: bool = key(False, "Whether a spell can be cast with a slot above its level.")
    trust_table: bool = key(False, "Whether players' typed amounts and magical treatments need no approval.")
    splinter_roles: Roles = key((), "The roles that may splinter a shield.")
    splinter_if: Tests = key((), "Tests on the blow that must all hold for it to be offered.", names="test")
    splinter_against_spells: Literal["half", "all", "none"] = key(
        "half", "How much of a spell a shield stops."
    )
    magic_shields: Literal["lose-plus", "break"] = key(
        "lose-plus", "What splintering does to a magic shield."
    )


class House(Model):
    default_class: str = key("fighter", "For a token whose class has no tables.", names="class")
    default_dc: int = key(10, "For a save that names none.")
    monster_hit_die: DiceText = key("1d8", "Rolled for each of a monster's hit dice.")
    move_scale: Literal["turn", "inches", "round"] = key(
        "turn", "How movement is written: by the `turn` (120), in `inches` (12) or in feet a `round` (40)."
    )
    damage_dice: tuple[Positive, ...] = key((4, 6, 8, 10, 12), "The dice that a damaged weapon steps down.")
    rest_hours: Positive = key(8, "How long a night's rest takes.")
    short_rest_hours: Positive = key(1, "How long a short rest takes.")
    places: Some[str] = key((), "Where one can rest, the usual first. Rest asks, and each is a fact.")
    game_night_hours: Positive = key(12, "Real hours after which it is another evening of play.")
    xp_per_gp_spent: Share = key(1, "XP for each gold piece spent.")


class Morale(Model):
    dice: DiceText = key("2d6", "Rolled against the morale score.")
    default: int = key(7, "The score of a token that has none.")
    by_masters_charisma: Steps[int] = key(..., "Steps of a henchman's score.")
    loyal_while_master_stands: bool = key(True, "Whether henchmen skip the check while their master stands.")


class Wandering(Model):
    chance: Annotated[int, Field(ge=0, le=6)] = key(1, "Monsters come on so many in 6.")
    every: Positive = key(2, "The check is made once in so many dungeon turns.")
    table: str | None = key(None, "Rolled when they come, until another is chosen.", names="table")


class Carrying(Model):
    unit: str = key("lb", "Of weight.")
    limits: Mapping[int, int] = key(..., "The movement rate up to each load.")


class SpareShields(Model):
    items: Steps[int] = key(..., "Steps of encumbrance points, by items carried.")
    pace: Steps[Share] = key(..., "Steps of the share of full movement, by points.")
