"""Works out what a file must say for an entry to come out as it is wanted: the reverse of merging."""

from typing import Any

from .. import shapes
from ..merging import REPLACE, merges


def patched(own: Any, beneath: Any, shown: Any, wanted: Any, shape: shapes.Annotation) -> Any:
    """The file's `own` value, changed only where `wanted` differs from `shown`.

    `shown` is what merging `own` over `beneath` gave. None stands for nothing.
    """
    if wanted == shown:
        return own
    if not (isinstance(wanted, dict) and isinstance(shown, dict) and merges(shape)):
        return wanted if beneath is None else whole(wanted, shape)
    if shapes.key_of(shape) is int:  # steps are never merged
        return wanted
    patch = dict(own) if isinstance(own, dict) else {}
    beneath = beneath if isinstance(beneath, dict) and not patch.get(REPLACE) else {}
    if own is not None and not isinstance(own, dict) and not beneath:  # a short form has been opened out
        return wanted
    for key in {**shown, **wanted}:
        if key in wanted:
            inner = shapes.under(shape, key)
            patch[key] = patched(patch.get(key), beneath.get(key), shown.get(key), wanted[key], inner)
        else:
            patch[key] = False if key in beneath else None
    return {key: value for key, value in patch.items() if value is not None}


def whole(wanted: Any, shape: shapes.Annotation) -> Any:
    """The value, written so that nothing beneath shows through."""
    return {REPLACE: True, **wanted} if isinstance(wanted, dict) and merges(shape) else wanted
