"""Cards as Foundry's chat takes them: one message with both wordings, its buttons, and real rolls."""

import re
from collections.abc import Iterator

from markupsafe import escape

from trollbridge.dice import Node, Number, Pool, PoolRoll, Product, Roll, Sum, parse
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
    readers = _readers(card)
    rolls = card.rolls if card.everyone else ()  # Foundry tells everyone of a whispered roll
    return {
        "_id": id_for("card", card.id),
        "content": _content(card, is_for_players=readers != []),
        "rolls": [roll_data(roll) for roll in rolls if roll.public or readers == []],
        "speaker": card.speaker,
        "user": card.user,
        "readers": readers,
        "blind": card.kind == "result" and card.echo in BLIND_MODES,
        "buttons": [button.model_dump(mode="json", exclude={"label", "gm_only"}) for button in card.buttons],
        "question": card.question,
    }


def _readers(card: Card) -> list[str] | None:
    """Who sees it besides the GMs; None is everyone. No roll mode hides a question or a refusal."""
    if card.kind == "result" and card.echo in BLIND_MODES:
        return []
    is_private = card.kind == "result" and card.echo in PRIVATE_MODES
    return None if card.everyone and not is_private else list(card.users)


def _content(card: Card, *, is_for_players: bool) -> str:
    """The GM's wording starts out hidden, so that it stays so for players even with the module turned off."""
    for_gm = literal(card.gm) + _buttons(card, for_gm=True)
    if not is_for_players:
        return for_gm
    for_players = literal(card.public) + _buttons(card, for_gm=False)
    return f'<div class="tb-for-players">{for_players}</div><div class="tb-for-gm" hidden>{for_gm}</div>'


def _buttons(card: Card, *, for_gm: bool) -> str:
    buttons = "".join(
        f'<button type="button" data-tb-button="{place}">{escape(literal(button.label))}</button>'
        for place, button in enumerate(card.buttons)
        if for_gm or not button.gm_only
    )
    return f'<div class="tb-buttons">{buttons}</div>' if buttons else ""


def literal(text: str) -> str:
    """Foundry makes rolls and links of [[1d6]] and @Actor[id] even when escaped. A word joiner stops it."""
    return _BRACKET_AFTER_TEXT.sub("\N{WORD JOINER}\\g<0>", text)


def roll_data(card_roll: CardRoll) -> Json:
    """In the shape of `Roll#toJSON`, already evaluated."""
    expression = parse(card_roll.formula)
    pools = list(Roll(expression, card_roll.total, list(card_roll.faces)).pools())
    node = Sum(((1, expression.dice), (1 if expression.bonus > 0 else -1, Number(abs(expression.bonus)))))
    parts = _parts(node if expression.bonus else expression.dice)
    total = card_roll.total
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
