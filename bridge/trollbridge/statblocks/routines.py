"""Reads an old-school line of attacks, with its damage in brackets or on a line of its own."""

import re
from dataclasses import replace
from itertools import groupby

from .damage import DICE, with_damage, with_rider
from .drafts import Draft
from .lines import split_outside_brackets as split
from .model import Attack, Routine
from .names import COUNT, count_of, singular

_MAX_COUNT = 100
_OR = r"(?i)(?<!natural \d\d)[,;]? or (?!(?:by|per|as) (?!spell)|weapon(?: type)?(?:$|[,/ ][^(]))"
_AND = (
    r"(?i)[,;] ?(?:and )?| and | & |/(?! ?(?:r(?:oun)?d|turn|day|touch|hit|level))| (?:\+|plus) "
    r"(?!1 hug)(?=\d+ [a-z×]|[a-z]+ \(\d)"
)
_COUNT = re.compile(rf"({COUNT})(?: ?(?:-|to) ?\d+|d\d+)?(?: ?[x×](?= |$)|×| |$) ?", re.IGNORECASE)
_TIMES = re.compile(r" ?\(?(?<![a-z])[x×] ?([1-9])\b\)?", re.IGNORECASE)
_BONUS = re.compile(r"(?:^| )(?:at )?([-+]\d+)(?: to hit)?(?=[ +]|$)")
_REACH = re.compile(
    r" ?(?:\b(melee)\b|\b(missile fire|missile|ranged)$|\((?:(close)[^()]*|(near|far))\))", re.IGNORECASE
)


def routines(draft: Draft) -> list[Routine]:
    text, damage = draft.values.get("attacks") or _unlabelled(draft), draft.values.get("damage", "")
    if re.match(r"(?i)(?:none|nil|0|-)(?:$|,| \()", text):
        text = damage = ""
    elif not text and not damage and not draft.has("ranged"):
        draft.notes.append("No attacks were found.")
    found = _alternatives(draft, text)
    if damage:
        found = _with_damage_line(draft, found or [[Attack(count=0)]], damage)
    if draft.values.get("ranged", "nil").lower() not in ("nil", "none", "-"):
        shots = _alternatives(draft, draft.values["ranged"])
        found += [[replace(attack, ranged=True) for attack in routine] for routine in shots]
    for attack in (
        attack for routine in found for attack in routine if not attack.damage and not attack.rider
    ):
        draft.notes.append(f"No damage was found for {attack.name or 'its attack'}.")
    return _with_action_dice(draft, [_grouped(routine) for routine in found if routine])


def _unlabelled(draft: Draft) -> str:
    """Some games give the attacks no label, so they end up behind another value."""
    for field in ("hp", "hd", "level", "move", "armour", "morale"):
        if found := re.search(rf", ((?:\d+ )?[A-Za-z].*?{DICE}.*)", draft.values.get(field, "")):
            return found[1]
    return ""


def _alternatives(draft: Draft, text: str) -> list[list[Attack]]:
    text = re.sub(r"^Att | \(see (?:below|text)\)|, see (?:below|text)|, each(?= \+)", "", text)
    # One attack with two names.
    text = re.sub(r"((?:×|^1) [a-z]+)(?: or |/)(?=[a-z]+ \((?!\d+'))", r"\1-or-", text)
    text = re.sub(r"^(\d+) or (\d+) (?=×|[a-z]+ \()", r"\1-\2 ", text)
    if text.count("(") != text.count(")"):
        draft.notes.append(f'A bracket is missing from the attacks: "{text}".')
    if listed := re.fullmatch(r"(\d+(?: or \d+)*) \(([^()]+)\)", text):
        return _totalled(draft, [int(total) for total in listed[1].split(" or ")], listed[2])
    pieces = [
        split(_AND, piece[1:-1] if piece[0] + piece[-1] == "[]" else piece) for piece in split(_OR, text)
    ]
    if (
        len(pieces) == 2
        and all(pieces)
        and max(map(len, pieces)) > 1
        and not re.search(r"[,;\]] or | or \[", text)
    ):
        before, after = pieces
        if len(after) > 1 and not _COUNT.match(after[0]) and _COUNT.match(after[1]):  # bite or breath, 1 tail
            pieces = [before + after[1:], before[:-1] + after]
        else:
            draft.notes.append(f'In "{text}", all before the "or" was taken as one routine.')
    return [[_attack(draft, item) for item in items] for items in pieces]


def _totalled(draft: Draft, totals: list[int], inside: str) -> list[list[Attack]]:
    """A total, and in brackets the names or the damage: "3 (2 claws, bite)", "2 (1d4/1d6)"."""
    if re.match(rf"(?i){DICE}|by weapon|1 ?(?:hp|point|$)", inside):
        return _with_damage_line(draft, [[Attack(count=min(total, _MAX_COUNT))] for total in totals], inside)
    found = _alternatives(draft, inside)
    for place, routine in enumerate(found):
        total = totals[min(place, len(totals) - 1)]
        if len(routine) == 1 == routine[0].count and (place < len(totals) or total == 1):
            routine[0] = replace(routine[0], count=min(total, _MAX_COUNT))
        elif place < len(totals) and sum(attack.count for attack in routine) != total:
            draft.notes.append(f'The attacks "{inside}" do not add up to {total}.')
    return found


def _attack(draft: Draft, item: str) -> Attack:
    text = re.sub(r"^[a-z]+: (?=\d+ ×)|^\([a-z ]+\) |^an? ", "", item)
    count, bonus = 1, None
    is_damage = not draft.has("damage") and re.match(rf"{DICE}(?:$| ?[(+]| (?:damage|or|plus|each)\b)", text)
    if (counted := _COUNT.match(text)) and not is_damage:
        count, text = count_of(counted[1]), text[counted.end() :]
        if re.search(r"\d\D+\d", counted[0]):
            draft.notes.append(f'The number of attacks varies: "{item}". The first was taken.')
    elif times := _TIMES.search(text) or re.search(r" \(([2-9])\)(?= \(| [-+]\d)", text):
        count, text = int(times[1]), text[: times.start()] + text[times.end() :]
    name, hit = _name_and_hit(text)
    reach = _REACH.search(name)
    name = _REACH.sub("", name)
    if signed := _BONUS.search(name):
        bonus, name = int(signed[1]), _BONUS.sub(" ", name)
    name, *rider = re.split(r" ?(?<!\()\+ ?| plus ", name, maxsplit=1)
    if " per " in name:
        draft.notes.append(f'The number of attacks varies: "{item}". One was taken.')
    name = re.sub(
        r"(?: (?:attacks?|for|doing|at))+$|^attacks?$|^each$|^by ", "", name.lower().strip(" :")
    ).replace("-or-", " or ")
    attack = Attack(
        (singular(name) if count > 1 else name) or None,
        min(count, _MAX_COUNT),
        bonus=bonus,
        ranged=bool(reach and (reach[2] or reach[4])),
    )
    return with_rider(with_damage(draft, attack, hit), "".join(rider))


def _name_and_hit(text: str) -> tuple[str, str]:
    brackets = [
        found for found in re.finditer(r"\(((?:[^()]|\([^()]*\))*)\)", text) if not _REACH.match(found[0])
    ]
    bare = re.search(DICE, text)
    found = next(
        (found for found in brackets if re.search(DICE, found[1])), brackets[0] if brackets else None
    )
    if bare and (not found or bare.start() < found.start()):
        return text[: bare.start()].strip(), text[bare.start() :]
    if found:
        return text[: found.start()].strip(), found[1] + text[found.end() :]
    return text, ""


def _with_damage_line(draft: Draft, found: list[list[Attack]], text: str) -> list[list[Attack]]:
    groups = [_hits(piece) for piece in split(_OR, text)]
    hits = [hit for group in groups for hit in group]
    attacks = [attack for routine in found for attack in routine]
    if any(_names(hit, attack) and re.search(DICE, hit) for hit in hits for attack in attacks):
        return _by_name(draft, found, hits)
    if len(found) == 1 and len(attacks) == 1 and len(groups) > 1:  # "1" attack, for "1-6 or 2-8"
        found = found * len(groups)
    if len(groups) == len(found):
        return [_by_place(draft, *pair) for pair in zip(found, groups, strict=True)]
    dealt = []
    each_blow = sum(attack.count for attack in attacks) == len(hits)
    if each_blow or len(attacks) == len(hits):
        for routine in found:
            share = sum(attack.count for attack in routine) if each_blow else len(routine)
            dealt.append(_by_place(draft, routine, hits[:share]))
            hits = hits[share:]
        return dealt
    draft.notes.append(f'The damage "{text}" was given to the first routine alone.')
    return [_by_place(draft, found[0], groups[0] if groups else []), *found[1:]]


def _hits(text: str) -> list[str]:
    """One for each blow, so "1-4 (x2)" is there twice."""
    hits: list[str] = []
    for piece in split(_AND, text):
        times = _TIMES.search(piece)
        hits += [_TIMES.sub("", piece)] * (int(times[1]) if times else 1)
    return hits


def _words(text: str | None) -> set[str]:
    """Their first letters, so that a stinger is a sting."""
    return {singular(word)[:5] for word in re.findall(r"[a-z]{3,}", (text or "").lower())}


def _names(hit: str, attack: Attack) -> bool:
    return bool(_words(attack.name) & _words(re.sub(r"\b(?:by|per|or) weapon", "", hit)))


def _without_name(hit: str, attack: Attack) -> str:
    own = _words(attack.name)
    kept = [
        word
        for word in re.split(r"((?<!by )\b[A-Za-z]{3,})", hit)
        if not own & _words(word) or not word.isalpha()
    ]
    return "".join(kept).replace("()", "").strip()


def _by_name(draft: Draft, found: list[list[Attack]], hits: list[str]) -> list[list[Attack]]:
    attacks = list({id(attack): attack for routine in found for attack in routine}.values())
    left = [hit for hit in hits if not any(_names(hit, attack) for attack in attacks)]
    used, by_name = set[str](), dict[str | None, Attack]()
    for attack in attacks:
        if attack.name in by_name:
            continue
        named = sorted(
            (hit for hit in hits if _names(hit, attack)),
            key=lambda hit: (-len(_words(hit) & _words(attack.name)), hit in used),
        )
        hit = named[0] if named else next((hit for hit in left if not _words(hit) - _words("weapon")), "")
        used.add(hit)
        left = [other for other in left if other is not hit]
        by_name[attack.name] = with_damage(draft, attack, _without_name(hit, attack))
    for hit in dict.fromkeys(hit for hit in hits if hit not in used):
        bearers = [
            name
            for name, attack in by_name.items()
            if hit.startswith("all ") or _words(attack.rider) & _words(hit)
        ]
        for name in bearers:
            by_name[name] = with_rider(by_name[name], hit.removeprefix("all "))
        if not bearers:
            draft.notes.append(f'No attack was found for the damage "{hit}".')
    return [[replace(by_name[attack.name], count=attack.count) for attack in routine] for routine in found]


def _by_place(draft: Draft, routine: list[Attack], hits: list[str]) -> list[Attack]:
    if routine == [Attack(count=0)]:  # only the damage is given
        routine = [Attack(count=len(hits))]
    blows = [replace(attack, count=1) for attack in routine for _ in range(attack.count)]
    while len(hits) > 1 and len(hits) not in (len(blows), len(routine)) and not _has_dice(hits[-1]):
        hits = [*hits[:-2], f"{hits[-2]}, {hits[-1]}"]
    if len(hits) == 2 and len(routine) == 1 and not re.search(r"\d", hits[1].partition(" (")[0]):
        hits = [", ".join(hits)]  # "1d6, poison" on both claws
    if len(hits) == 1 < len(routine) and not re.search(r"each|all\b", hits[0]):
        draft.notes.append(f'The one damage, "{hits[0]}", was given to every attack.')
    if len(hits) == 1:
        hits = hits * len(routine)
    for attacks in (routine, blows):
        if len(attacks) == len(hits):
            return [with_damage(draft, *pair) for pair in zip(attacks, hits, strict=True)]
    draft.notes.append(f'The damage "{"/".join(hits)}" does not match the number of attacks.')
    return routine


def _has_dice(hit: str) -> bool:
    """Those in "poison (sleep for 1d4 turns)" are no damage."""
    return bool(re.search(DICE, hit.partition(" (")[0]))


def _grouped(routine: list[Attack]) -> Routine:
    runs = groupby(routine, lambda attack: replace(attack, count=1))
    return tuple(replace(blow, count=sum(attack.count for attack in run)) for blow, run in runs)


def _with_action_dice(draft: Draft, found: list[Routine]) -> list[Routine]:
    """DCC lists what a monster can do with one action, and gives it a die for each action."""
    text = draft.values.get("actions", "")
    actions = sum(int(count or 1) for count in re.findall(r"(\d{0,2})d\d+", re.split(r" or |\(", text)[0]))
    if actions < 2:
        return found
    if any(sum(attack.count for attack in routine) not in (1, actions) for routine in found):
        draft.notes.append(f'Its action dice, "{text}", do not match its attacks.')
    return [
        (replace(routine[0], count=actions),) if len(routine) == 1 == routine[0].count else routine
        for routine in found
    ]
