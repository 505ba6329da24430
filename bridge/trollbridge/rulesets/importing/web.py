"""Makes text of HTML, as a browser shows it: lists have their numbers, and tables their cells."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .draft import MAX_COLUMNS, TableError

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode as Node

_OPENS_PAGE = re.compile(
    r"\A\W*<(?:!doctype|!--|html|head|meta|body|article|section|figure|div|p|ul|h[1-6])\b|^ *<(?:table|ol)\b",
    re.IGNORECASE | re.MULTILINE,
)
_UNSEEN = ["script", "style", "template", "noscript", "nav", "svg"]
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_BLOCKS = {*_HEADINGS, "p", "div", "blockquote", "section", "article", "figcaption", "dt", "dd", "pre"}
_BLOCKS |= {"br", "hr", "li", "tr", "td", "th"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")  # or a footnote's mark would join the number before it
_MAX_TAGS = 20_000  # a d1000 table of five columns has 12,000; the parser can take their square
_MAX_DEPTH = 100  # of elements, each inside the last


def is_page(text: str) -> bool:
    return _OPENS_PAGE.search(text) is not None


def page_text(html: str) -> str:
    """In Markdown."""
    lines = (" ".join(line.split()) for line in _shown(_parsed(html), 0).split("\n"))
    return "\n".join(filter(None, lines))


def inline_text(html: str) -> str:
    """On one line."""
    return _shown(_parsed(html), 0).replace("\n", " ")


def _parsed(html: str) -> "Node":
    from selectolax.lexbor import LexborHTMLParser

    if html.count("<") > _MAX_TAGS:
        raise TableError(f"The HTML has more than {_MAX_TAGS:,} tags. Give only the table.")
    page = LexborHTMLParser(f"<body>{html}")
    page.strip_tags([*_UNSEEN, "title"])
    assert page.body is not None
    return page.body


def _shown(node: "Node", depth: int) -> str:
    if depth > _MAX_DEPTH:
        raise TableError(f"The HTML is nested more than {_MAX_DEPTH} deep. Give only the table.")
    if node.is_text_node:
        return node.text().replace("\n", " ")
    if node.tag in ("ol", "ul"):
        return "".join(f"\n{item}\n" for item in _items(node, depth))
    if node.tag in ("thead", "tbody", "tfoot"):
        return "".join(f"\n{row}\n" for row in _rows(node, depth))
    if node.tag == "pre":
        return f"\n{node.text()}\n"
    text = "".join(_shown(child, depth + 1) for child in node.iter(include_text=True))
    if node.tag == "sup":
        return text.translate(_RAISED)
    if node.tag in _HEADINGS:
        return f"\n# {text.strip().removeprefix('# ')}\n"
    return f"\n{text}\n" if node.tag in _BLOCKS else text


def _items(items: "Node", depth: int) -> Iterator[str]:
    step = -1 if "reversed" in items.attributes else 1
    number = _count(items, "start", 1 if step > 0 else len(_children(items, "li")))
    lines: list[str] = []
    for item in items.iter():
        text = " ".join(_shown(item, depth + 1).split())
        if item.tag == "li":
            number = _count(item, "value", number)
            lines.append(f"{number}. {text}" if items.tag == "ol" else f"- {text}")
            number += step
        elif lines:  # editors put an inner list beside its item, not in it
            lines[-1] += f" {text}"
    yield from lines


def _rows(rows: "Node", depth: int) -> Iterator[str]:
    """A cell that spans several rows is in each of them, unless it holds their numbers."""
    hanging: dict[int, tuple[int, str]] = {}  # by column: the last row that a cell reaches, and its text
    for place, row in enumerate(_children(rows, "tr")):
        own = _children(row, "td", "th")
        cells = {column: text for column, (last, text) in hanging.items() if last >= place}
        if len(own) == 1 and not cells:  # a heading, or a frame round the real table
            text = _shown(own[0], depth + 1).strip()
            yield text if "\n" in text or "colspan" not in own[0].attributes else f"# {text}"
            continue
        for cell in own:
            text = " ".join(_shown(cell, depth + 1).split()).replace("|", r"\|")
            for spanned in range(min(max(_count(cell, "colspan", 1), 1), MAX_COLUMNS)):
                column = next(at for at in range(len(cells) + 1) if at not in cells)
                cells[column] = "" if spanned else text
                hanging[column] = (place + _count(cell, "rowspan", 1) - 1, cells[column] if column else "")
            if len(cells) > MAX_COLUMNS:
                raise TableError(f"The table has more than {MAX_COLUMNS} columns. Remove some.")
        yield "| " + " | ".join(cells[column] for column in sorted(cells)) + " |"


def _children(node: "Node", *tags: str) -> list["Node"]:
    return [child for child in node.iter() if child.tag in tags]


def _count(node: "Node", attribute: str, otherwise: int) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else otherwise
