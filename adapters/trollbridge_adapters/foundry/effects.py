"""One named effect for each wound, with its penalty and the time left."""

from collections import Counter
from collections.abc import Mapping

from markupsafe import escape
from pydantic import JsonValue

from trollbridge.rules import Token, conditions_of
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.cards import describe_wound

from .ids import id_for
from .posts import literal

_STATS = {"attack_bonus": "attack", "save": "saves"}  # where a wound has another word than a field


def effects_for(token: Token, adds: Mapping[str, Mapping[str, int]], setting: Setting) -> list[JsonValue]:
    """What the sheet must show of a field goes on the first wound that changes it."""
    told = [wound for wound in token.conditions if not wound.secret]
    bearers = {
        field: next((wound for wound in told if wound.changes(_STATS.get(field, field))), told[0])
        for field in (adds if told else ())
    }
    wounds = [
        wound
        for wound in token.conditions
        if not (wound.hidden or wound.secret) or wound.clock is not None or wound in bearers.values()
    ]
    is_dead = "dead" in conditions_of(token)

    seen: Counter[str] = Counter()
    effects: list[JsonValue] = []
    for wound in wounds:
        seen[wound.condition] += 1
        words = "Something hidden" if wound.secret else describe_wound(setting.ruleset, wound)
        has_icon = any(map(wound.counts_as, setting.profile.icons))
        effects.append(
            {
                "_id": id_for("wound", wound.condition, str(seen[wound.condition])),
                "name": words,
                "img": f"icons/svg/{'skull' if wound.fatal else 'blood'}.svg",
                "description": f"<p>{literal(escape(words))}</p><p>To end it, use Treat or Remove wound.</p>",
                "shown": not (has_icon or wound.hidden or wound.secret or is_dead)
                and bool(wound.modifiers or wound.clock),
                "secret": wound.secret,
                "ticks": wound.clock is not None and not is_dead,
                "adds": {
                    key: amount
                    for field, amounts in adds.items()
                    if bearers.get(field) is wound
                    for key, amount in amounts.items()
                },
            }
        )
    return effects
