"""Reads 5e's actions as attacks, and its Multiattack as routines."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations, islice, product

from .damage import save_in, with_damage
from .drafts import Draft
from .lines import plain_lines
from .model import Attack, Routine, Special
from .names import NUMBER_WORDS, count_of, singular

_MAX_CHOICES = 6  # routines made from one sentence
_TO_HIT = re.compile(
    r"(melee or ranged|melee|ranged)(?: weapon| spell)? attack(?: roll)? ?: ?([-+] ?\d+)?", re.IGNORECASE
)
_HIT = re.compile(r"\bHit ?: ?")
_FAILURE = re.compile(r"(?:Failure: |\btak(?:es?|ing) )(?=\d+ \()")
_COUNT = rf"\b(?:{'|'.join(NUMBER_WORDS)}|\d)\b"
_MORE = re.compile(r"\b(?:uses?|casts?|if|only|can)\b", re.IGNORECASE)


def routines(draft: Draft, actions: list[Special]) -> list[Routine]:
    attacks = [attack for action in actions if (attack := _attack(draft, action))]
    texts = [action.text for action in actions if action.name.lower().startswith("multiattack")]
    return _combined(draft, texts, attacks)


def read_multiattack(text: str, attacks: Mapping[str, bool]) -> tuple[list[Routine], list[str]]:
    """The routines and the notes for a sheet's Multiattack. `attacks` says which are made in melee."""
    draft = Draft()
    known = [Attack(name, ranged=not is_melee) for name, is_melee in attacks.items()]
    return _combined(draft, [" ".join(plain_lines(text))], known), draft.notes


def _combined(draft: Draft, multiattacks: list[str], attacks: list[Attack]) -> list[Routine]:
    found = [routine for text in multiattacks for routine in _multiattack(draft, text, attacks)]
    used = {attack.name for routine in found for attack in routine}
    if not attacks:
        draft.notes.append("No attacks were found.")
    return found + [(attack,) for attack in attacks if attack.name not in used]


def _attack(draft: Draft, action: Special) -> Attack | None:
    name, _, uses = action.name.partition(" (")
    attack = Attack(name.lower(), uses=uses.rstrip(")") or None)
    if to_hit := _TO_HIT.match(action.text):
        bonus = int(to_hit[2].replace(" ", "")) if to_hit[2] else None
        attack = replace(attack, bonus=bonus, ranged=to_hit[1].lower() == "ranged")
        hit = _HIT.search(action.text)
        if not hit:
            draft.unread(f"The damage of {name}", action.text)
        return with_damage(draft, attack, action.text[hit.end() :]) if hit else attack
    save, failure = save_in(action.text), _FAILURE.search(action.text)
    if save and failure:
        return with_damage(
            draft, replace(attack, save=save, rolls_to_hit=False), action.text[failure.end() :]
        )
    return None


def _multiattack(draft: Draft, text: str, attacks: list[Attack]) -> list[Routine]:
    sentences = [
        sentence
        for sentence in text.lower().split(". ")
        if re.search(r"\bmakes?\b|\battacks \w+ce", sentence)
    ]
    choices = sentences[:1] + [
        later for later in sentences[1:] if re.match(r"or\b|alternatively|in \w+ form", later)
    ]
    found = [
        routine
        for sentence in choices
        for clause in re.split(
            rf"\bor (?:it )?(?:makes )?(?={_COUNT})", re.split(r", only|, each of| if ", sentence)[0]
        )
        for routine in _clause(draft, clause, attacks)
    ]
    if not found:
        draft.unread("Multiattack", text)
    elif _MORE.search(text) or len(choices) <= text.count(". "):
        draft.notes.append(f'Multiattack says more than its routines do: "{text}"')
    return found


def _clause(draft: Draft, clause: str, attacks: list[Attack]) -> list[Routine]:
    """Each number goes with the attacks that are named after it, any one of which will do."""
    clause = clause.replace("twice", "two").replace(" once", " one").replace("each one", "each")
    _, *cut = re.split(f"({_COUNT})", clause)
    parts = [
        (count_of(count), re.split(r"\b(?:uses|casts)\b", words)[0])
        for count, words in zip(cut[::2], cut[1::2], strict=True)
    ]
    options = [
        [replace(attack, count=count) for attack in named]
        for count, words in parts
        if (named := _named(words, attacks))
    ]
    if not options and len(parts) == 1 and "attack" in clause:  # "two melee attacks"
        count, words = parts[0]
        fitting = [
            attack
            for attack in attacks
            if attack.rolls_to_hit and ("melee" if attack.ranged else "ranged") not in words
        ]
        if "different" in words:
            return list(islice(combinations(fitting, count), _MAX_CHOICES))
        options = [[replace(attack, count=count) for attack in fitting]]
    elif len(options) < len(parts) and parts[0][0] != sum(named[0].count for named in options):
        draft.notes.append(f'Not every attack was found in "{clause.strip()}".')
    return list(islice(product(*options), _MAX_CHOICES)) if options else []


def _named(words: str, attacks: list[Attack]) -> list[Attack]:
    """Whole names are sought first, the longest before the others, and then "stinger" for a tail stinger."""
    names = sorted(((attack.name or "", attack) for attack in attacks), key=lambda pair: -len(pair[0]))
    places: dict[int, Attack] = {}
    for name, attack in [*names, *((name.rpartition(" ")[2], attack) for name, attack in names)]:
        found = re.search(rf"\b(?:{re.escape(singular(name))}|{re.escape(name)})(?:e?s)?\b", words)
        if found and name != "attack" and attack not in places.values():
            places[found.start()] = attack
            words = words.replace(found[0], " " * len(found[0]))
    return [places[place] for place in sorted(places)]
