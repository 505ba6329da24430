"""A token's fields as sheets, records and scenarios name them, where each counter has a key of its own.

A counter's key is `counters.luck`. Those that were fields in format 1 keep their names, such as `max_reason`.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Final

COUNTER: Final = "counters."
DOMAIN: Final = "-domain"  # the key `domain = "agony"` stands for the tag "agony-domain"

FLAGS = ("magical_ac", "targeting_gear", "feels_pain", "power")
_NUMBERS = ("reason", "max_reason", "channels_used", "suit_damage", "force_field")
NAMED_COUNTERS: Final = {key: key.replace("_", "-") for key in (*_NUMBERS, *FLAGS)}
_KEYS = {counter: key for key, counter in NAMED_COUNTERS.items()}


def key_of(counter: str) -> str:
    return _KEYS.get(counter, COUNTER + counter)


def counter_at(key: str) -> str | None:
    return key.removeprefix(COUNTER) if key.startswith(COUNTER) else NAMED_COUNTERS.get(key)


@lru_cache(maxsize=256)  # it is asked of every field of every token that is read
def _is_flat(key: object) -> bool:
    return key == "domain" or bool(counter_at(str(key)))


def spread(counters: Mapping[str, int], tags: Iterable[str]) -> dict[str, Any]:
    """The counters and tags under their keys. What a token lacks is left out."""
    fields: dict[str, Any] = {key_of(counter): value for counter, value in counters.items()}
    fields |= {key: bool(fields[key]) for key in FLAGS if key in fields}
    for tag in tags:
        if tag.endswith(DOMAIN) and "domain" not in fields:
            fields["domain"] = tag.removesuffix(DOMAIN)
        else:
            fields.setdefault("tags", []).append(tag)
    return fields


def gathered(fields: dict[str, Any]) -> dict[str, Any]:
    """The reverse of `spread`, for all of a token's fields."""
    if not any(map(_is_flat, fields)):
        return fields
    flat = {key: counter for key in fields if (counter := counter_at(str(key)))}
    token = {key: value for key, value in fields.items() if key not in flat and key != "domain"}
    if isinstance(counters := fields.get("counters", {}), Mapping):
        counters = {**counters, **{counter: fields[key] for key, counter in flat.items()}}
        token["counters"] = {counter: value for counter, value in counters.items() if value is not None}
    if "domain" in fields:
        tags = fields.get("tags") or ()
        others = [tag for tag in ([tags] if isinstance(tags, str) else tags) if not str(tag).endswith(DOMAIN)]
        token["tags"] = (
            others if fields["domain"] in (None, "none") else [*others, f"{fields['domain']}{DOMAIN}"]
        )
    return token
