"""Brings a token that was stored in format 1 up to date."""

from typing import Any

from .flat_fields import gathered

_FLAW_CLAIMS = (
    {"condition": "flaw-this-hour", "name": "Flaw this hour", "real_hours": 1, "until": ["new-night"]},
    {"condition": "flaw-tonight", "name": "Flaw tonight", "until": ["new-night"]},
)


def upgraded_token(stored: Any) -> Any:
    """One that is up to date, or is no token at all, is left as it is."""
    if not isinstance(stored, dict) or stored.keys().isdisjoint(("wounds", "flaw_claims", "stowed")):
        return stored
    token = dict(stored)
    conditions = [_condition(wound) for wound in token.pop("wounds", ())]
    for claimed in token.pop("flaw_claims", ()):
        conditions += [claim | {"hidden": True, "stacks": True, "since": claimed} for claim in _FLAW_CLAIMS]
    if conditions:
        token["conditions"] = conditions
    if "stowed" in token:
        token["stowed"] = {item: gathered(qualities) for item, qualities in token["stowed"].items()}
    return token


def _condition(wound: dict[str, Any]) -> dict[str, Any]:
    condition = dict(wound)
    modifiers = [{"to": stat, "add": add} for stat, add in condition.pop("changes", {}).items()]
    limits = {"times": condition.pop("move_times", 1), "at_most": condition.pop("move_at_most", None)}
    if limits != {"times": 1, "at_most": None}:
        modifiers.append({"to": "move", **limits})
    return condition | {"modifiers": modifiers}
