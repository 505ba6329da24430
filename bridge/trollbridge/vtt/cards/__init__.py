"""Puts results into words and HTML, once, for chat cards, the log and the harness."""

from .account import account_of
from .building import (
    Text,
    card_of,
    cards_of,
    notice_card,
    question_card,
    refusal_card,
    remark_card,
    result_cards,
    title_of,
    undo_card,
)
from .phrases import describe_wound, wound_effects, wound_endings, wound_title

__all__ = [
    "Text",
    "account_of",
    "card_of",
    "cards_of",
    "describe_wound",
    "notice_card",
    "question_card",
    "refusal_card",
    "remark_card",
    "result_cards",
    "title_of",
    "undo_card",
    "wound_effects",
    "wound_endings",
    "wound_title",
]
