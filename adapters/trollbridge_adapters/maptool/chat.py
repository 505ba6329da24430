"""Cards in the HTML 3.2 of MapTool's chat, with their buttons as macro links."""

import base64
import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import quote

from markupsafe import escape
from pydantic_core import to_json

from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import Button, Card

from .buttons import NAMESPACE
from .text import marked, unmarked

_STRIPES = {"result": "#6b4f2a", "question": "#d98200", "refusal": "#b02020", "notice": "#3a6ea5"}
_FRAME = (
    '<table width="100%" cellspacing="0" cellpadding="0"><tr><td width="3" bgcolor="{stripe}"></td>'
    '<td style="padding: 2px 6px">{body}</td></tr></table>'
)
_STYLES = {
    "tb-card": "margin: 0",
    "tb-title": "font-weight: bold; margin-bottom: 2px",
    "tb-line": "margin-bottom: 1px",
    "tb-house": "color: #808080",
}

# broadcast() reads these as audiences, so a whisper to a player of that name would go astray.
_AUDIENCES = {"all", "gm", "gm-self", "none", "not-gm", "not-gm-self", "not-self", "self"}

# MapTool draws its own rolls with guillemets and control characters, and drops a message that has any.
_CONTROL = re.compile("[\x00-\x1f]")
_CLASSES = re.compile('class="([^"]*)"')


def spelt(card: Card) -> Json:
    """The parts of a card that the macros post."""
    players = [user for user in card.users if user.lower() not in _AUDIENCES]
    audience = ["not-gm"] if card.everyone else players
    public_buttons = [button for button in card.buttons if not button.gm_only]
    return {
        "gm": _framed(card, card.gm, card.buttons),
        "public": _framed(card, card.public, public_buttons),
        "audience": audience if card.public else [],
    }


@lru_cache(maxsize=512)  # labels and wounds come up at every click
def plain(text: str) -> str:
    return _safe(str(escape(text)))


def link(label: str, macro: str, argument: str = "") -> str:
    return f'<a href="macro://{macro}@lib:{NAMESPACE}/none/?{quote(argument, safe="")}">{plain(label)}</a>'


def row(links: Iterable[str]) -> str:
    return " &nbsp;&middot;&nbsp; ".join(links)


def grid(links: Sequence[str]) -> str:
    """For a frame, which would break a row of links in the middle of a word."""
    cells = [f"<td nowrap>{each}</td>" for each in links]
    rows = (f"<tr>{''.join(cells[start : start + 4])}</tr>" for start in range(0, len(cells), 4))
    return f'<table width="100%" cellpadding="0">{"".join(rows)}</table>'


def unpack_options(packed: object) -> Json:
    return dict(json.loads(base64.urlsafe_b64decode(unmarked(packed))))


def _button(button: Button) -> str:
    click = {"action": button.action, "actor": button.actor, "targets": button.targets}
    # Options pass through the macros packed, since they may hold any text.
    click["packed"] = marked(base64.urlsafe_b64encode(to_json(button.options)).decode())
    return link(button.label, "follow", to_json(click, ensure_ascii=True).decode())


def _framed(card: Card, html: str, buttons: Iterable[Button]) -> str:
    body = _styled(html)
    if links := row(map(_button, buttons)):
        weight = "bold" if card.kind == "question" else "normal"
        body += f'<div style="margin: 0; font-weight: {weight}">{links}</div>'
    return _FRAME.format(stripe=_STRIPES[card.kind], body=body)


@lru_cache(maxsize=1)  # the players often have the GM's wording
def _styled(html: str) -> str:
    """Chat has no style sheet of ours."""
    parts = _CLASSES.split(_safe(html))
    parts[1::2] = map(_style, parts[1::2])
    return "".join(parts)


@lru_cache(maxsize=32)
def _style(classes: str) -> str:
    styles = (_STYLES[name] for name in classes.split() if name in _STYLES)
    return f'style="{"; ".join(styles)}"'


def _safe(html: str) -> str:
    """Chat would also make a link of any web address in a name."""
    return _CONTROL.sub(" ", html).replace("«", "‹").replace("»", "›").replace("://", ":&#47;/")
