"""Reads effects back in plain words."""

import re
from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from ...rules import RuleSet
from ...rules.schema import phrases
from ...rules.schema.amounts import Formula, Length
from ...rules.schema.effects import Effect, branches_of
from .. import shapes
from ..references import parts_of
from .forms import FIRST_KEYS, label_in

_OPTIONAL = r"\[(.*?{(\w+)}.*?)]"


def sentences_in(rules: RuleSet, entry: BaseModel) -> dict[str, str]:
    """One for each list of effects that is not within another, by its place in the entry."""
    sentences: dict[str, str] = {}
    for at, part in parts_of(entry, ""):
        for inner, effects in () if isinstance(part, Effect) else _lists_of(part, at):
            text = _value(rules, effects, "")
            sentences[inner.lstrip(".")] = re.sub(r"\w", lambda first: first[0].upper(), text, count=1) + "."
    return sentences


def _lists_of(part: BaseModel, place: str) -> Iterator[tuple[str, object]]:
    for attribute, key in shapes.keys_of(type(part)).items():
        value = getattr(part, attribute)
        held = {f".{id}": each for id, each in value.items()} if isinstance(value, Mapping) else {"": value}
        yield from ((f"{place}.{key.name}{id}", each) for id, each in held.items() if _is_effects(each))


def _is_effects(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Effect)


def _value(rules: RuleSet, value: object, names: str) -> str:
    match value:
        case Effect():
            return _filled(rules, value, phrases.phrase_of(FIRST_KEYS[type(value)]).sentence)
        case Formula():
            return _amount(rules, value)
        case tuple() if _is_effects(value):
            # Brackets show where an effect with branches ends.
            forms = ["({})" if any(branches_of(effect)) else "{}" for effect in value[:-1]]
            told = (_value(rules, effect, "") for effect in value)
            return ", then ".join([*forms, "{}"]).format(*told)
        case tuple():
            return (" and " if names == "test" else " or ").join(_value(rules, each, names) for each in value)
        case Mapping():
            return ", ".join(f"{id}: {_value(rules, each, '')}" for id, each in value.items())
        case bool():
            return "yes" if value else "no"
        case str() if names and names not in ("test", "roll", "fact"):
            label = label_in(rules, names, value)
            return (
                f"“{label.lower()}”" if "moment" in names else label.lower() if "damage" in names else label
            )
    return f"{value:g}" if isinstance(value, float) else str(value)


def _filled(rules: RuleSet, part: BaseModel, sentence: str, told: tuple[str, ...] = ()) -> str:
    """Keys that the sentence has no place for are put in brackets before its branches, by their labels."""
    words, given, branches = {}, [], []
    for attribute, key in shapes.keys_of(type(part)).items():
        value = getattr(part, attribute)
        text = words[key.name] = _value(rules, value, key.names)
        if attribute in part.model_fields_set and text:
            given.append(key.name)
        if _is_effects(value):
            branches.append(key.name)
            words[key.name] = f"({text})" if len(value) > 1 or ";" in text else text
    rest = "; ".join(
        f"{phrases.label_of(type(part), name).lower()}: {words[name]}"
        for name in given
        if f"{{{name}}}" not in sentence and name not in (*told, *phrases.UNSAID)
    )
    forks = (found.start() for found in re.finditer(_OPTIONAL, sentence) if found[2] in branches)
    fork = next(forks, len(sentence))
    head, tail = (
        re.sub(_OPTIONAL, lambda found: found[1] if found[2] in given else "", half).format_map(words)
        for half in (sentence[:fork], sentence[fork:])
    )
    return f"{head} ({rest}){tail}" if rest else head + tail


def _amount(rules: RuleSet, amount: Formula) -> str:
    """Such as "1d4 + con rounds" or "1d6 per caster-level"."""
    added = "".join(f" + {fact}" for fact in amount.plus if set(amount.plus.values()) == {1})
    sentence = "[{percent}% of ]{roll}" + added.replace("{", "{{").replace("}", "}}")
    if isinstance(amount, Length):
        sentence += " {unit}" if amount.roll == "1" and not added else " {unit}s"
    return _filled(rules, amount, sentence + "[ per {per}]", ("plus",) if added else ())
