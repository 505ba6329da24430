"""The switches and numbers that the procedures read."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from ..model import EMPTY, DiceText, Model, Some
from .definitions import Share, Steps
from .effects import Amount
from .vocabulary import Role

Positive = Annotated[int, Field(ge=1)]


class ArmourClass(Model):
    descending: bool = False
    shield: int = 1


class Time(Model):
    """Lengths in seconds."""

    round: Positive = 10
    turn: Positive = 600


class Abilities(Model):
    """Modifiers by score. `general` serves wherever no other is given."""

    general: Steps[int]
    melee: Steps[int] | None = None
    damage: Steps[int] | None = None
    initiative: Steps[int] | None = None
    carry: Steps[int] | None = None
    house_from: int | None = None  # modifiers for scores from here up are house defaults


class Rulings(Model):
    """Choices between readings of the rules."""

    attack_table: str
    natural_20_hits: bool = True
    natural_1_misses: bool = True
    criticals: Literal["none", "range", "double-dice"] = "none"
    widest_critical: int = 5
    least_damage: int = 1
    hit_dice_plus_rounds_up: bool = False
    missiles_add_dex_to_damage: bool = False
    paired_weapons: Literal["best-die", "no-gain"] = "no-gain"
    advantage: bool = False
    into_melee: Literal["off", "test-friend", "hit-friend"] = "off"
    initiative: Literal["weapon", "sides", "d20"] = "sides"
    initiative_modifier: Literal["initiative", "general"] = "initiative"
    survivors: Some[Role] = ("pc", "boss")  # everyone else dies at 0 hit points
    damage_at_zero: bool = False
    first_die_picks_column: bool = False
    blows_wake_the_unconscious: bool = False
    any_cure_suffices: bool = False
    saves: Literal["target", "dc"] = "target"
    advancement: Literal["thresholds", "rolls"] = "thresholds"
    trust_table: bool = False
    splinter_roles: Some[Role] = ()
    splinter_against_spells: Literal["half", "all", "none"] = "half"
    magic_shields: Literal["lose-plus", "break"] = "lose-plus"


class House(Model):
    """Numbers that the rules' authors never gave. Cards mark whatever uses one."""

    default_class: str = "fighter"  # for a token whose class has no tables here
    default_dc: int = 10
    monster_hit_die: DiceText = "1d8"
    damage_dice: tuple[int, ...] = (4, 6, 8, 10, 12)  # the ladder that a damaged weapon steps down
    rest_hours: Positive = 8
    short_rest_hours: Positive = 1
    game_night_hours: Positive = 12  # real hours after which it is another evening of play
    save_or_die: DiceText = "1d6"  # for each hit die of the source
    drain_kills_at: int = 0
    xp_per_gp_spent: Share = 1
    clue_die: DiceText = "1d20"


class Morale(Model):
    dice: DiceText = "2d6"
    default: int = 7  # a house default
    by_masters_charisma: Steps[int]
    loyal_while_master_stands: bool = True


class Carrying(Model):
    """Movement by load. Each limit shifts with STR and with wounds."""

    unit: str = "lb"
    limits: Mapping[int, int]  # the most that can be carried at each rate


class SpareShields(Model):
    """Encumbrance points: armour has its own, and each shield is one."""

    items: Steps[int]  # points by the number of items carried
    pace: Steps[Share]  # the share of full movement, by points


class Reason(Model):
    die: DiceText
    dice_by_class: Mapping[str, DiceText] = EMPTY
    horror: DiceText
    casters: Some[str] = ()
    caster_bonus: Mapping[int, int] = EMPTY  # at or under each percentage of the pool
    rest: Mapping[str, Amount]  # by place


class Flaws(Model):
    percent: Share
    review_per_hour: Positive
    review_per_night: Positive
