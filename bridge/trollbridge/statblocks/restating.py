"""One block of a longer text, written out by itself so that it can be kept and read again."""

from .drafts import Draft

_LABELS = {
    "ac": "AC",
    "hd": "HD",
    "hp": "Hit Points",
    "thac0": "THAC0",
    "bonus": "Attack Bonus",
    "ranged": "Missile Attacks",
    "actions": "Act",
    "immune": "Immunities",
    "immune-conditions": "Condition Immunities",
    "resistant": "Resistances",
    "vulnerable": "Vulnerabilities",
    "xp": "XP",
    "scores": "Ability Scores",
    "climate": "Climate/Terrain",
    "appearing": "No. Appearing",
    "lair": "Lair Chance",
    "psionics": "Psionic Ability",
}


def restated(draft: Draft, stars: int) -> str:
    """A row for each label."""
    rows = []
    for field, value in draft.values.items():
        label = _LABELS.get(field, field.replace("-", " ").title())
        count, space, rest = value.partition(" ")
        marked = f"{count}{'*' * stars}{space}{rest}" if field == "hd" else value
        rows.append(f"S {value}" if field == "modifiers" else f"{label}: {marked}")
    return "\n".join([*([f"# {draft.name}"] if draft.name else []), *draft.before, *rows, *draft.after])
