"""A token's state in a line."""

from ...dice import Expression
from ...rules import RuleSet, Token, values_in_force
from ...rules.damage_types import read_guards
from ...rules.engine import in_force
from ...rules.engine.arms import take_up
from ...rules.schema.vocabulary import ABILITIES
from ...rules.token import ATTRIBUTES


def describe_token(rules: RuleSet, token: Token) -> str:
    """The values in force that matter in a fight. Those that the token lacks are left out."""
    values = values_in_force(rules, token)
    parts = []
    if token.hp is not None:
        parts.append(f"{token.hp}/{token.max_hp} hp" if token.max_hp else f"{token.hp} hp")
    if in_force.has_armour_class(rules, token):
        parts.append(f"AC {values['ac']}")
    if token.weapon is not None or token.damage is not None:
        arms = take_up(rules, token, {})
        to_hit, to_damage = (sum(each.value for each in bonuses) for bonuses in (arms.to_hit, arms.to_damage))
        dice = f"{Expression(arms.dice.dice, arms.dice.bonus + to_damage)} {arms.damage_type or ''}".rstrip()
        extras = "".join(f" and {extra} {name}" for name, extra in arms.extra_damage.items())
        parts.append(f"{arms.name} {to_hit:+} for {dice}{extras}")
    parts += [gear for gear in ("shield", "helmet") if values[gear]]
    parts += [
        f"{each.upper()} {values[each]}"
        for each in ABILITIES
        if values[each] != getattr(token, ATTRIBUTES[each])
    ]
    if values["move"] is not None:
        parts.append(f"move {values['move']}")
    if token.reason is not None:
        parts.append(f"Reason {token.reason}/{token.max_reason or token.reason}")
    if token.slots:
        parts.append(f"slots {'/'.join(map(str, token.slots))}")
    if not token.power:
        parts.append("no power")
    if token.spare_shields:
        parts.append(f"spare shields {token.spare_shields}, encumbrance {values['encumbrance']}")
    if token.level is not None and values["trained_level"] != token.level:
        parts.append(f"level {token.level}, trained to {values['trained_level']}")
    others = {
        "temp_hp": "temporary hp {}",
        "suit_hp": "suit hp {}",
        "channel_divinity": "Channel Divinity {}",
        "caster_bonus": "caster level +{} (house default)",
    }
    parts += [words.format(values[name]) for name, words in others.items() if values[name]]
    guards = {"resists": token.resistant, "immune to": token.immune, "vulnerable to": token.vulnerable}
    parts += [f"{words} ({text})" for words, text in guards.items() if read_guards(text)]
    return ", ".join(parts) or "not set up yet"
