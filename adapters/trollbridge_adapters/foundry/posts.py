"""Cards as Foundry's chat takes them: one message with both wordings, its buttons, and real rolls."""

import re
from collections.abc import Iterator

from markupsafe import escape

from trollbridge.dice import Expression, Node, Number, Pool, PoolRoll, Product, Roll, Sum, parse
from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import Apply, Card, CardRoll

from .ids import id_for

# A click's `echo` is its roll mode, as version 13 or version 14 names it.
PRIVATE_MODES = {"gmroll", "gm", "selfroll", "self"}
BLIND_MODES = {"blindroll", "blind"}
_BRACKET_AFTER_TEXT = re.compile(r"\[(?<=\S\[)|&#91;(?<=\S&#91;)")  # quicker than looking behind first


def for_chat(apply: Apply) -> Json:
    return {"posts": list(map(_post, apply.cards)), "struck": [id_for("card", id) for id in apply.undone]}


def _post(card: Card) -> Json:
    """The GM's wording is kept out of what a player's page would show, even with the module turned off."""
    for_gm = literal(card.gm) + _buttons(card, for_gm=True)
    for_players = f'<div class="tb-for-players">{literal(card.public)}{_buttons(card, for_gm=False)}</div>'
    is_shown = card.everyone or bool(card.users)
    # Foundry tells everyone of a whispered roll, which only those who chose such a mode expect.
    rolls = card.rolls if card.everyone or card.echo in PRIVATE_MODES | BLIND_MODES else ()
    return {
        "_id": id_for("card", card.id),
        "content": for_players if is_shown else for_gm,
        "gm": for_gm if is_shown else "",
        "rolls": [roll_data(roll) for roll in rolls if roll.public or not is_shown],
        "speaker": card.speaker,
        "user": card.user,
        "readers": None if card.everyone else list(card.users),
        "blind": card.kind == "result" and card.echo in BLIND_MODES and not is_shown,
        "buttons": [
            {"action": each.action, "actor": each.actor, "targets": each.targets, "options": each.options}
            for each in card.buttons
        ],
        "question": card.question,
    }


def _buttons(card: Card, *, for_gm: bool) -> str:
    buttons = "".join(
        f'<button type="button" data-tb-button="{place}">{escape(literal(button.label))}</button>'
        for place, button in enumerate(card.buttons)
        if for_gm or not button.gm_only
    )
    return f'<div class="tb-buttons">{buttons}</div>' if buttons else ""


def literal(text: str) -> str:
    """Foundry makes rolls and links of [[1d6]] and @Actor[id] even when escaped. A word joiner stops it."""
    return _BRACKET_AFTER_TEXT.sub(lambda bracket: f"\N{WORD JOINER}{bracket[0]}", text)


def roll_data(card_roll: CardRoll) -> Json:
    """In the shape of `Roll#toJSON`, already evaluated."""
    expression = parse(card_roll.formula)
    pools = list(Roll(expression, card_roll.total, list(card_roll.faces)).pools())
    parts, total = _parts_of(expression), card_roll.total
    if parts is None:  # brackets have no simple terms, so the dice are shown bare
        parts = _parts(Sum(tuple((1, rolled.pool) for rolled in pools))) or []
        total = sum(
            face for rolled in pools for face, kept in zip(rolled.faces, rolled.counted, strict=True) if kept
        )
    remaining = iter(pools)
    return {
        "class": "Roll",
        "formula": " ".join(map(_spelt, parts)),
        "total": total,
        "evaluated": True,
        "options": {},
        "terms": [_term(part, remaining) | {"evaluated": True, "options": {}} for part in parts],
    }


def _parts_of(expression: Expression) -> list[Pool | Number | str] | None:
    dice, bonus = expression.dice, expression.bonus
    return _parts(Sum(((1, dice), (1 if bonus > 0 else -1, Number(abs(bonus))))) if bonus else dice)


def _parts(node: Node) -> list[Pool | Number | str] | None:
    """Operands with an operator between each two, or None if that would take brackets."""
    if isinstance(node, Pool | Number):
        return [node]
    if isinstance(node, Product):
        steps = [("*", node.left), ("*", node.right)]
    else:
        steps = [("+" if sign > 0 else "-", term) for sign, term in node.terms]
    parts: list[Pool | Number | str] = []
    for operator, operand in steps:
        inner = _parts(operand)
        if inner is None or (isinstance(operand, Sum) and operator != "+"):
            return None
        parts += [operator, *inner]
    return [Number(0), *parts] if parts[0] == "-" else parts[1:]


def _spelt(part: Pool | Number | str) -> str:
    if isinstance(part, Pool):
        return f"{part.count}d{part.sides}{''.join(part.modifiers('x'))}"
    return str(part)


def _term(part: Pool | Number | str, pools: Iterator[PoolRoll]) -> Json:
    if isinstance(part, str):
        return {"class": "OperatorTerm", "operator": part}
    if isinstance(part, Number):
        return {"class": "NumericTerm", "number": part.value}
    rolled = next(pools)
    return {
        "class": "Die",
        "number": part.count,
        "faces": part.sides,
        "modifiers": part.modifiers("x"),
        "results": [
            {"result": face, "active": kept, "discarded": not kept}
            for face, kept in zip(rolled.faces, rolled.counted, strict=True)
        ],
    }
