"""What the console's editor calls each key, which keys it shows first, and how it reads an effect back.

Whatever is not listed still has its place in the forms, under its own name.
"""

import re
from typing import Final, NamedTuple


class Phrase(NamedTuple):
    title: str  # in the list of effects
    sentence: str  # a part in [brackets] is left out unless its key is given


EFFECTS: Final[dict[str, Phrase]] = {
    "inflict": Phrase("Give a condition", "give the condition {inflict}[ for {lasts}][, ended by {until}]"),
    "damage": Phrase("Deal damage", "deal {damage}[ {type}] damage[, halved by a save against {half_on}]"),
    "heal": Phrase("Heal", "heal {heal} hit points"),
    "save": Phrase("Call for a save", "save against {save}[; on a failure, {fail}][; on a success, {pass}]"),
    "cure": Phrase("End a condition", "end the condition {cure}"),
    "if": Phrase("Only if…", "if {if}[, {then}][; if not, {else}]"),
    "chance": Phrase("By chance…", "on a chance of {chance} in {in}[, {then}][; if not, {else}]"),
    "table": Phrase("Roll on a table", "roll on the table {table}"),
    "say": Phrase("Say something", "say “{say}”"),
    "gain": Phrase("Add to a counter", "gain {amount} {gain}"),
    "lose": Phrase("Take from a counter", "lose {amount} {lose}"),
    "set": Phrase("Set a counter", "set {set} to {to}"),
    "refill": Phrase("Refill a counter", "refill {refill}"),
    "renew": Phrase("Roll a counter afresh", "roll {renew} afresh"),
    "drop": Phrase("Drop an item", "drop the {drop}"),
    "destroy": Phrase("Destroy an item", "destroy the {destroy}"),
    "wear": Phrase("Damage an item", "wear the {wear} down by {by}"),
    "ask": Phrase("Ask a question", "ask “{ask}”[; if yes, {then}][; if no, {else}]"),
    "check": Phrase(
        "Call for a roll",
        "roll {check}[, needing {at_most} or less][, needing {at_least} or more]"
        "[; on a failure, {fail}][; on a success, {pass}]",
    ),
    "attack": Phrase("Suffer an attack", "suffer an attack with a modifier of {attack}"),
    "free_attack": Phrase("Offer a free attack", "offer a free attack with a modifier of {free_attack}"),
    "treat": Phrase("Give a treatment", "give the treatment {treat}"),
    "transfer": Phrase("Take a condition over", "move the condition {transfer} to the actor"),
    "use": Phrase("Use an ability or spell", "use {use}"),
    "row": Phrase("Go to another row", "carry out row {row}"),
    "shift": Phrase("Go to another column", "move {shift} columns"),
    "let": Phrase("Name an amount", "let {let} be {be}"),
}
"""By first key, the most used first. The keys in a sentence are the ones that its form shows."""

UNSAID: Final = ("purpose", "id")
"""Keys that change nothing in play, and so have no part in a sentence."""

COMMON: Final[dict[str, tuple[str, ...]]] = {
    "Table": ("name", "dice", "on", "rows"),
    "Row": ("text", "do"),
    "Cell": ("text", "do"),
    "Spell": ("name", "targets", "range", "levels", "do"),
    "Ability": ("name", "targets", "range", "text", "costs", "do"),
    "Feature": ("name", "on", "if", "do", "changes"),
    "Condition": ("name", "lasts", "text", "until", "traits", "changes"),
    "Counter": ("name", "maximum", "refills"),
    "Weapon": ("name", "damage", "hands", "range", "missile"),
    "Modifier": ("add",),
    "Formula": ("roll", "per", "at_most"),
    "Length": ("roll", "unit", "per"),
    "Heading": ("name", "extends", "text", "addons"),
    "Rulings": (
        "criticals",
        "initiative",
        "paired_weapons",
        "survivors",
        "natural_20_hits",
        "natural_1_misses",
    ),
}
"""By model. Its other keys are tucked away until they are used."""

LABELS: Final[dict[str, str]] = {
    "on": "When it happens",
    "Table.on": "When it rolls",
    "do": "Effects",
    "Table.do": "Effects after every roll",
    "first": "Effects on the actor",
    "if": "Only if",
    "for": "Only for",
    "then": "If so",
    "else": "If not",
    "Inflict.then": "When it ends",
    "Condition.then": "When it ends",
    "pass": "On a success",
    "fail": "On a failure",
    "who": "Lands on",
    "roles": "Whom it is for",
    "lowest_hp": "Lowest hit points",
    "inflict": "Condition",
    "cure": "Condition",
    "transfer": "Condition",
    "gain": "Counter",
    "lose": "Counter",
    "set": "Counter",
    "refill": "Counter",
    "renew": "Counter",
    "heal": "Hit points",
    "half_on": "Save for half",
    "until": "Ended by",
    "healing": "Healing that ends it",
    "refills": "Refilled when it",
    "changes": "Numbers that it changes",
    "levels": "Who casts it, and at what spell level",
    "roll": "Dice or number",
    "per": "For each",
    "in": "Out of",
    "gm": "Ask the GM",
    "house": "House default",
    "Heading.extends": "Starts from",
    "Heading.addons": "Add-ons",
    "Heading.text": "Description",
}
"""By key, or by model and key."""

SECTIONS: Final[dict[str, str]] = {
    "tables": "table",
    "spells": "spell",
    "conditions": "condition",
    "counters": "counter",
    "abilities": "button",
    "features": "feature",
    "treatments": "treatment",
    "tags": "tag",
    "weapons": "weapon",
    "ammo": "ammunition",
    "armour": "armour",
    "classes": "class",
    "saves": "kind of save",
}
"""What one entry is called, in each part of a rule set that the editor lists."""

SETTINGS: Final[dict[str, str]] = {
    "rulings": "Rulings",
    "house": "House defaults",
    "morale": "Morale",
    "time": "Rounds and turns",
    "scores": "Ability scores",
}


def label_of(model: type, key: str) -> str:
    return LABELS.get(f"{model.__name__}.{key}") or LABELS.get(key) or in_words(key)


def in_words(id: str) -> str:
    """Such as "Split XP" for `split_xp`."""
    words = re.sub("[-_]", " ", id).capitalize()
    return re.sub(r"(?i)\b(xp|ac|dc|gm|str|dex|con|int|wis|cha)\b", lambda found: found[0].upper(), words)


def phrase_of(first_key: str) -> Phrase:
    words = first_key.replace("_", " ")
    return EFFECTS.get(first_key) or Phrase(words.capitalize(), f"{words} {{{first_key}}}")
