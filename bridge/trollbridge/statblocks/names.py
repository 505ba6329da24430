"""The names of monsters and of their attacks, and how many there are."""

import re

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBER_WORDS = {
    word: place for place, word in enumerate(f"{_NUMBERS} seventeen eighteen nineteen twenty".split(), 1)
}
COUNT = rf"(?:\d{{1,3}}|{'|'.join(NUMBER_WORDS)})"
SECTION = re.compile(r"#* ?(traits|(?:bonus |legendary |lair |re)?actions):?", re.IGNORECASE)
KIND = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan)(?: or \w+)? ([^,]{3,60}), [^.]{3,60}", re.IGNORECASE
)

_LEADS_IN = re.compile(
    rf"(?<![\w-])(?:({COUNT})x?|an?|the|their|his|her|its|some|is|are|and|with|by)\s", re.IGNORECASE
)
_SINGULARS = {
    r"(?<!\bhu)(?<!\bsha)(m)en$": r"\1an",
    r"(wol|el|dwar|hoo|thie)ves$": r"\1f",
    r"knives$": "knife",
    r"\bfeet$": "foot",
    r"(zombie|pixie|nixie|brownie|cookie)s$": r"\1",
    r"(?<=[^aeiou])ies$": "y",
    r"(?<=ch|sh|ss)es$": "",
    r"(?<![sui])(?<!cyclop)(?<!chao)s$": "",
}


def count_of(word: str) -> int:
    return NUMBER_WORDS.get(word.lower()) or int(word)


def singular(name: str) -> str:
    for plural, ending in _SINGULARS.items():
        changed, found = re.subn(plural, ending, name, flags=re.IGNORECASE)
        if found:
            return changed
    return name


def is_title(line: str) -> bool:
    if SECTION.fullmatch(line) or KIND.fullmatch(line):
        return False
    is_short = len(line) <= 60 and not re.search(r"[.!?,;]$|[.:] |\t", line)
    return line.startswith("#") or (is_short and line[0].isupper())


def named_before(text: str) -> tuple[str | None, int | None]:
    """The name and number in what leads up to a run: "Ditch Knights (4):" or "... Six nymphs ("."""
    text = text[-200:].strip(" \t:([,.;-▶")
    number = None
    if counted := re.search(r" ?(?:\((\d{1,3})\)|\bx ?(\d{1,3})|\([^()]*\))$", text):
        text, number = text[: counted.start()], int(counted[1] or counted[2] or 0) or None
    text = re.split(r"[.:;!?)] ", text)[-1].strip()
    leads = list(_LEADS_IN.finditer(text))
    is_proper = all(word[0].isupper() or word in ("of", "the", "and") for word in text.split())
    if leads and (leads[0][1] or not is_proper or leads[0][0].lower() in ("a ", "an ")):
        lead = next(
            (lead for lead in reversed(leads) if lead[1] and len(text[lead.end() :].split()) <= 4), leads[-1]
        )
        text, number = text[lead.end() :], number or (count_of(lead[1]) if lead[1] else None)
    return (singular(text) if number and number > 1 else text) or None, number
