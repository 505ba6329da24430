"""Reads effects back in plain words."""

import re
from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from ...rules import RuleSet
from ...rules.schema import phrases
from ...rules.schema.amounts import Formula, Length
from ...rules.schema.effects import Effect
from .. import shapes
from ..references import parts_of
from .forms import FIRST_KEYS, label_in


def sentences_in(rules: RuleSet, entry: BaseModel) -> dict[str, str]:
    """One for each list of effects that is not within another, by its place in the entry."""
    sentences: dict[str, str] = {}
    for at, part in parts_of(entry, ""):
        for inner, effects in () if isinstance(part, Effect) else _lists_of(part, at):
            text = _value(rules, effects, "")
            sentences[inner.lstrip(".")] = f"{text[0].upper()}{text[1:]}."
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
            *earlier, last = (_value(rules, effect, "") for effect in value)
            # Brackets show where an effect with branches ends.
            return ", then ".join([*(f"({each})" if ", " in each else each for each in earlier), last])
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
    """Keys that the sentence has no place for follow it, by their labels, so that nothing goes untold."""
    keys = shapes.keys_of(type(part))
    words, given = {}, []
    for attribute, key in keys.items():
        value = getattr(part, attribute)
        is_nested = _is_effects(value) and (len(value) > 1 or ";" in _value(rules, value, ""))
        words[key.name] = ("({})" if is_nested else "{}").format(_value(rules, value, key.names))
        if attribute in part.model_fields_set and words[key.name]:
            given.append(key.name)
    sentence = re.sub(r"\[(.*?{(\w+)}.*?)]", lambda found: found[1] if found[2] in given else "", sentence)
    rest = [
        f"{phrases.label_of(type(part), name).lower()}: {words[name]}"
        for name in given
        if f"{{{name}}}" not in sentence and name not in told
    ]
    return sentence.format_map(words) + (f" ({'; '.join(rest)})" if rest else "")


def _amount(rules: RuleSet, amount: Formula) -> str:
    """Such as "1d4 + con rounds" or "1d6 per caster-level"."""
    added = "".join(f" + {fact}" for fact in amount.plus if set(amount.plus.values()) == {1})
    sentence = "[{percent}% of ]{roll}" + added.replace("{", "{{").replace("}", "}}")
    if isinstance(amount, Length):
        sentence += " {unit}" if amount.roll == "1" and not added else " {unit}s"
    return _filled(rules, amount, sentence + "[ per {per}]", ("plus",) if added else ())
