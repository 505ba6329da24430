"""The words that rule files are written in, each with its meaning."""

from typing import Annotated, Final, Literal, get_args

from pydantic import BeforeValidator

from ..model import Some

Role = Literal["pc", "boss", "henchman", "minion"]
ScoreName = Literal["str", "dex", "con", "int", "wis", "cha"]
Unit = Literal["round", "turn", "minute", "hour", "day", "week"]
Group = Literal["Fight", "Wounds", "Time", "Campaign", "GM"]

ROLES: Final[tuple[Role, ...]] = get_args(Role)
SCORES: Final[tuple[ScoreName, ...]] = get_args(ScoreName)
UNITS: Final[tuple[Unit, ...]] = get_args(Unit)

Roles = Annotated[Some[Role], BeforeValidator(lambda roles: ROLES if roles == "everyone" else roles)]

CHOSEN: Final = "chosen"
"""In an ability, it stands for the save or the condition that was picked in the dialog."""

THREATS: Final = ("poison", "paralysis", "petrification", "breath")
"""Any rule set can save against these: by the kind with that id or alias, or else by its first."""

STATS: Final[dict[str, str]] = {
    **{score: f"The {score.upper()} score." for score in SCORES},
    "level": "Level or hit dice, wherever they are looked up.",
    "caster-level": "Levels added for casting spells.",
    "max-hp": "Maximum hit points. Each counter has its like, such as `max-luck`.",
    "ac": "Armour class. More is better, whichever way AC runs.",
    "move": "Movement.",
    "initiative": "Its place in the order.",
    "attack": "Its attack rolls.",
    "missile": "Its attack rolls with missiles, on top of `attack`.",
    "attacked": "Attack rolls against it.",
    "advantage": "Above 0, it attacks with advantage; below 0, with disadvantage.",
    "advantage-against": "The same, for attacks against it.",
    "save-advantage": "The same, for its saves.",
    "damage": "The damage of its attacks.",
    "damage-die": "Steps on the ladder of damage dice.",
    "damage-explodes": "Above 0, a damage die that shows its top face is rolled again and added.",
    "damage-taken": "Damage to it. Of several that halve it, only one counts.",
    "saves": "Its saving throws.",
    "checks": "Its ability checks.",
    "morale": "Its morale score.",
    "carry": "The weight that it can carry.",
    "hands": "The hands that it can use.",
    "xp": "A percentage added to each award of XP.",
}

MOMENTS: Final[dict[str, str]] = {
    "damaged": "takes damage",
    "below-half": "falls below half its hit points",
    "zero": "falls to 0",
    "exactly-zero": "falls to 0 with nothing over",
    "hit-at-zero": "is hit while at 0",
    "critical": "suffers a critical hit",
    "attack-made": "has made an attack, hit or miss",
    "hit": "has hit with an attack",
    "fumble": "misses with a natural 1",
    "cast": "casts a spell",
    "dealt-damage": "damages another",
    "kill": "kills another",
    "passed-save": "passes a save",
    "failed-save": "fails a save",
    "above-zero": "rises above 0",
    "magical-healing": "is healed by magic",
    "treated": "is treated",
    "stand": "stands up",
    "start-turn": "starts its turn",
    "end-turn": "ends its turn",
    "time-passes": "is about to have its clocks run, by the end of its turn or by passing time",
    "end-fight": "leaves a fight",
    "short-rest": "rests for an hour or a night",
    "rest": "rests for a night",
    "days-of-rest": "has rested for whole days, which the fact `days` counts",
    "day": "has passed another day, in one go or in many",
    "new-night": "starts another evening of play",
}
"""When the token... Each counter has a moment too, such as `no-luck`, for losing the last of it."""


def is_moment(ending: str) -> bool:
    return ending in MOMENTS or ending.startswith("no-")


FIRST_FACTS: Final[dict[str, str]] = {
    **{score: f"The {score.upper()} modifier." for score in SCORES},
    "level": "Its level or hit dice; at least 1.",
    "hp": "Its hit points.",
    "max-hp": "Its maximum hit points.",
    "missing-hp": "How far it is below them.",
    "wounds": "How many wounds and conditions it has.",
    "helmet": "1 if it wears a helmet.",
    "shield": "1 if it holds a shield.",
    "armour": "1 if it wears armour.",
    "weapon": "1 if it holds a weapon.",
    "plain-weapon": "How many weapons it holds that are not magical.",
    "magical-ac": "1 if some of its AC comes from magic.",
    "potions": "How many potions it has.",
    "gear": "How many mundane items it carries.",
    "slots": "How many spell slots it has left.",
    "can-act": "1 if nothing stops it from acting.",
    "damage": "The blow's damage.",
    "overkill": "How much of it went past 0.",
    "magical": "1 if the blow was magical.",
    "attacker": "1 if someone else struck it, and not with a free attack.",
    "surprised": "1 if the attack was marked as a surprise.",
}
"""These keep their meaning even where a condition bears the same name."""

FACTS: Final[dict[str, str]] = FIRST_FACTS | {
    **{f"{score}-score": f"The {score.upper()} score." for score in SCORES},
    "hit-dice": "Its level or hit dice, which may be 0.",
    "hit-dice-plus": "The plus of its hit dice, such as the 1 of 4+1.",
    "caster-level": "Its level for casting spells. Within an ability, it is the actor's.",
    "spell-level": "The highest level of spell that it has slots for.",
    "slot": "Within a spell, the level at which it is cast.",
    "targets": "Within an ability, how many targets passed its `affects`.",
    "share": "Within an ability, how much of its `budget` went to this target.",
    "is-actor": "1 if it is the one who made the click.",
    "damage-dice": "How many dice of damage a spell or a hazard rolled; 1 for any other blow.",
    "proficiency": "The attack bonus that its class and level give.",
    "temp-hp": "Its temporary hit points.",
    "xp": "Its XP.",
    "level-xp": "The XP at which its level begins.",
    "level-span": "The XP from there to the next level; 0 at the top.",
    "xp-bonus": "The percentage that its sheet adds to XP.",
    "days": "The whole days that it has just rested.",
    "felling": "1 if the blow's damage would leave it with no hit points.",
    "gains-levels": "1 if it has a level, and a table of XP.",
    "natural": "The face of the attack's d20.",
    "missile": "1 if the attack was shot or thrown.",
    "close": "1 if it was made from within 5 feet, or in melee where the distance is not known.",
    "critical": "1 if it was a critical hit.",
    "hits": "How often this attack of a routine has hit this target, such as 2 for both claws.",
    "free-attacks": "How many free attacks in a row led to this.",
    "by-gm": "1 if a GM made the click.",
}

PARTIES: Final = ("attacker", "target", "actor")
"""Put before a fact, as in `attacker-level`, each reads it of that token. The actor made the click."""
