"""A token as the page shows it."""

from ...rules import RuleSet, Token
from ...rules.engine import state
from ...rules.names import name_in
from ...vtt.adapter import Json
from ...vtt.cards import wound_effects, wound_endings, wound_title
from ...vtt.cards.status import describe_token


def figure_of(rules: RuleSet, token: Token) -> Json:
    wounds = [
        {
            "title": wound_title(wound),
            "effects": wound_effects(rules, wound),
            "endings": wound_endings(rules, wound),
            "grave": wound.fatal or wound.counts_as("dead"),
        }
        for wound in token.conditions
        if not wound.hidden
    ]
    return {
        "name": token.name,
        "calling": _calling(rules, token),
        "side": state.side_of(token),
        "is_monster": token.role != "pc" and token.class_ is None,
        "hp": token.hp,
        "max_hp": token.max_hp,
        "summary": describe_token(rules, token.but(hp=None)),
        "wounds": wounds,
        "dead": state.is_dead(token),
    }


def _calling(rules: RuleSet, token: Token) -> str:
    """Such as "Fighter 5" or "2 HD minion"."""
    role = "" if token.role == "pc" else token.role
    if token.class_:
        parts = [name_in(rules.classes, token.class_), str(token.level or ""), role]
    else:
        parts = [f"{token.hd} HD" if token.hd else "", role]
    return " ".join(filter(None, parts))
