"""The look and the commands of our macro buttons."""

import re
from typing import Final

from markupsafe import escape

from trollbridge.vtt.adapter import Json

NAMESPACE: Final = "trollbridge"
GROUP: Final = "Trollbridge"

# MapTool now and then gives a joining player the buttons but not the add-on, and asks for it only once a run.
_MISSING = (
    "Trollbridge: its add-on is not loaded on this computer. A player should quit MapTool, start it and "
    "join again. The GM should add it in the File menu, under Add On Libraries."
)
_GUARD = f'[h: assert(!json.isEmpty(library.getInfo("{NAMESPACE}")), "{_MISSING}", 0)]'

OURS: Final = rf'(?s)t:{re.escape(_GUARD)}\[h, macro\("\w+@lib:{NAMESPACE}"\): "[\w%.,:~-]*"\]\s*'
"""Tells the commands of our buttons from the GM's own, which are never touched."""


def button(label: str, macro: str, argument: str = "", group: str = "", tip: str = "") -> Json:
    """One with no group is an everyday button."""
    return {
        "label": str(escape(label)),
        "command": f'{_GUARD}[h, macro("{macro}@lib:{NAMESPACE}"): "{argument}"]',
        "group": f"{GROUP}: {group}" if group else GROUP,  # the panel sorts groups, so the bare name is first
        "color": "default" if group else "orange",
        "fontColor": "default" if group else "black",
        "fontSize": "1.00em" if group else "1.15em",
        "tooltip": f"<html>{escape(tip)}" if tip else "",
        "autoExecute": 1,
        "playerEditable": 0,
        "applyToSelected": 0,
        "includeLabel": 0,
    }


ON_A_TOKEN: Final = button("", "button", "WISHES")
"""The macros fill in the label and the wishes."""
