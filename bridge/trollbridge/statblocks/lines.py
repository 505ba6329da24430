"""Turns a page, Markdown or a PDF's text into plain lines, with those that were wrapped made whole."""

import html
import re
import unicodedata

from .labels import labels_in

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
MAX_LINE = 3_000  # characters; a longer one is cut between sentences, which keeps reading linear
_LINE = re.compile(rf".{{1,{MAX_LINE}}}(?:$|\. )|.{{{MAX_LINE}}}", re.MULTILINE)

_SPELLINGS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("’‘′", "'")
    | dict.fromkeys("”“″", '"')
    | dict.fromkeys("\ufeff\u200b\u00ad\\", "")
    | {"½": " 1/2", "¼": " 1/4", "⁄": "/"}
)
_MODIFIERS = r"(?:\s{1,20}\(?[-+]?\d+\)?){0,2}"
_RESPELT = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in {
        r"\x1b\[[\d;]*m|\x00": "",
        r"^(?:> ?)+": "",
        r"(?i)<br ?/?>|</(?:p|tr|li|div|h\d)>": "\n",
        r"(?i)</t[dh]>\s{0,40}": "\t",
        r"</?[a-zA-Z][^<>\n]{0,200}>": "",
        r"\[([^\[\]\n]{1,80})\]\([^()\s]{0,200}[a-z#][^()\s]{0,200}\)(?<=[^\d]\))": r"\1",
        r"^[-|:=+ \t]{3,}$": "",
        r"^ {0,8}[-*+•] ": "▶ ",
        r"[*_]+": "",
        r"^\| ?|\| ?$": "",
        r"\|": "\t",
        r" {2,}": " ",
        r" ?\t[ \t]*": "\t",
        r"(?<=\d) ?[☐□❏❑][☐□❏❑\s]*(?:HP )?(?=\d+ ?[☐□❏❑])": ", ",
        r"[☐□❏❑]": "",
        # Ability scores, as six headings over six numbers or as six pairs.
        r"(?i)\b"
        + r"\s{1,20}".join(ABILITIES)
        + r"\s{1,20}(\d+) ?\([-+]?\d+\)" * 6: r"Ability scores: \1 \2 \3 \4 \5 \6",
        r"(?i)(?:\bMOD\s{1,20}SAVE\s{1,40}){0,6}\b"
        + r"[,\s]{1,40}(?:MOD\s{1,20}SAVE\s{1,40})?".join(
            rf"{name}\s{{1,20}}(\d+){_MODIFIERS}" for name in ABILITIES
        ): r"Ability scores: \1 \2 \3 \4 \5 \6",
        # Some games put the label after the number.
        r"(?<=[,;:(] )(\d+(?:[-+/]\d+)?) (?:[Hh]it [Dd]ic?e|HD)(?=[,;])": r"HD \1",
        r"(?<=[,;:] )(\d+)(?:st|nd|rd|th)?[- ][Ll]evel(?: [A-Z][\w-]+)?(?=[,;])": r"Level \1",
        r"((?:HD|Hit Dice|Level) [\d+/-]+[,;] )((?:\d+, ){0,50}\d+) ?(?:hp|HP|[Hh]it [Pp]oints)\b"
        r"(?! \d)": r"\1hp \2",
    }.items()
]
_UNFINISHED = re.compile(r"(?:[,;/+×(]|\b(?:or|and|plus|by))$")
_BROKEN_WORD = re.compile(r"(?<=[a-z]) ?-$")


def plain_lines(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", html.unescape(text).translate(_SPELLINGS))
    text = "\n".join(text.splitlines())
    for pattern, plain in _RESPELT:
        text = pattern.sub(plain, text)
    lines: list[str] = []
    for line in filter(None, map(str.strip, _LINE.findall(text))):
        if lines and len(lines[-1]) < MAX_LINE // 3 and _goes_on(lines[-1], line):
            lines[-1] = _joined(lines[-1], line)
        else:
            lines.append(line)
    return lines


def _goes_on(above: str, line: str) -> bool:
    if line[0] in "#▶" and not line.lower().startswith("#at"):
        return False
    if line[0].islower() or line[0] in "([/+":
        return not above.startswith("# ")
    labels = list(labels_in(above))
    if not labels:
        return False
    if _UNFINISHED.search(above[-6:]) or above.count("(") > above.count(")"):
        return len(labels) > 1 or not _starts_with_label(line)
    if labels[-1].end == len(above):
        return not _starts_with_label(line)
    if len(labels) < 2 or above.endswith((".", ").")) or not re.search("[,;]", above):
        return len(labels) == 1 and labels[0].start == 0 and line[0].isdigit() and not list(labels_in(line))
    fields = [label.field for label in labels_in(line)]
    return bool(fields) and not {label.field for label in labels}.intersection(fields)


def _starts_with_label(line: str) -> bool:
    return any(label.start == 0 for label in labels_in(line[:40]))


def _joined(above: str, line: str) -> str:
    if above.endswith("-") and above[-2:-1].isdigit():
        return above + line
    if not (line[0].islower() and _BROKEN_WORD.search(above[-3:])):
        return f"{above} {line}"
    is_attack_name = re.match(r"[a-z]{4,} \(\d", line)  # where a hyphen is more likely meant
    return above.rstrip("- ") + ("-" if is_attack_name else "") + line


def depths(text: str) -> list[int]:
    """For each character, how many brackets are open around it. A bracket is outside its own pair."""
    found, depth = [], 0
    for character in text:
        depth -= character in ")]" and depth > 0
        found.append(depth)
        depth += character in "(["
    return found


def split_outside_brackets(pattern: str, text: str) -> list[str]:
    depth, pieces, start = depths(text), [], 0
    for found in re.finditer(pattern, text):
        if found.start() < len(text) and not depth[found.start()]:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]
