"""What was understood of a stat block, in words for a GM to check."""

from .model import Armour, Attack, StatBlock


def account(block: StatBlock) -> list[str]:
    """A line for each thing that was read. The name and the notes are left to the caller."""
    numbers = {
        "AC": _armour(block.armour),
        "hit dice": block.hd,
        "hit points": ", ".join(map(str, block.hp)) or block.hp_dice,
        "THAC0": block.thac0,
        "attack": None if block.attack_bonus is None else f"{block.attack_bonus:+}",
        "move": block.move and f"{block.move.feet} ft a round",
        "morale": block.morale,
        "XP": ", ".join(map(str, block.xp)),
    }
    lists = {
        "Saves": [f"as {block.save_as}"]
        if block.save_as
        else [f"{kind} {to}" for kind, to in block.saves.items()],
        "Harmed only by": {None: [], "magic": ["magic"], "silver": ["silver or magic"]}[block.harmed_only_by],
        "Immune to": block.immune,
        "Resists": block.resistant,
        "Vulnerable to": block.vulnerable,
        "Tags": block.tags,
        "Special": [special.name for special in block.specials],
    }
    return [
        "; ".join(f"{label} {value}" for label, value in numbers.items() if value not in (None, "")),
        *(
            f"{'Or' if place else 'Attacks'}: {', '.join(map(_attack, routine))}"
            for place, routine in enumerate(block.routines)
        ),
        *(f"{label}: {', '.join(items)}" for label, items in lists.items() if items),
    ]


def _armour(armour: Armour) -> str | None:
    ways = {"descending": armour.descending, "ascending": armour.ascending}
    return armour.words or ", ".join(f"{ac} {way}" for way, ac in ways.items() if ac is not None)


def _attack(attack: Attack) -> str:
    dice = [(attack.damage_type, attack.damage), *attack.extra_damage.items()]
    hit = [f"{roll} {kind or ''}".strip() for kind, roll in dice if roll] + [attack.rider or ""]
    bonus = "" if attack.bonus is None else f" {attack.bonus:+}"
    return f"{attack.count} × {attack.name or 'attack'}{bonus} ({' + '.join(filter(None, hit)) or 'no dice'})"
