"""Describes the schema to the editor's page, which knows the sorts of value and none of the keys."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel

from ...rules import RuleSet
from ...rules.names import name_in
from ...rules.schema import phrases
from ...rules.schema.amounts import Formula
from ...rules.schema.effects import KINDS
from ...rules.schema.modifiers import TRAITS, Modifier
from ...rules.schema.tables import Cell, Row
from ...rules.schema.vocabulary import CHOSEN, MOMENTS
from .. import shapes
from ..places import DECIDES, Place
from ..references import names_in, parts_of
from ..rule_file import Heading

Form = dict[str, Any]

# The key whose value may be written in place of the whole.
_SHORT_FOR: dict[type[BaseModel], str] = {Cell: "text", Modifier: "add"}
_SCALARS = {bool: "flag", int: "number", float: "number"}
# Lists to offer for keys that the checks read in some other way, or not at all.
_OFFERED = {"levels": "class", "extends": "rule set", "addons": "add-on"}
_MEANINGS: dict[str, str] = {
    **{moment: meaning.capitalize() for moment, meaning in MOMENTS.items()},
    **{str(trait): meaning.help[0].upper() + meaning.help[1:] for trait, meaning in TRAITS.items()},
}
_WORDS = {"pc": "Player character", "hp": "Hit points"}
FIRST_KEYS: dict[type[BaseModel], str] = {kind: first_key for first_key, kind in KINDS.items()}


def model_of(section: str) -> type[BaseModel]:
    """Of an entry there. The empty section is the file's own heading."""
    shape = shapes.under(RuleSet, section) if section else Heading
    model: type[BaseModel] = shapes.bare(shapes.under(shape, "") if section in phrases.SECTIONS else shape)
    return model


@cache
def forms_for(section: str) -> Form:
    """The form of an entry there, and of every model that it can hold."""
    models: dict[str, Form] = {}
    order = [*(key for key in phrases.EFFECTS if key in KINDS), *KINDS]
    effects = [
        {"value": key, "label": phrases.phrase_of(key).title, "model": _model(KINDS[key], models)}
        for key in dict.fromkeys(order)
    ]
    return {"model": _model(model_of(section), models), "models": models, "effects": effects}


def _model(model: type[BaseModel], models: dict[str, Form]) -> str:
    name = model.__name__
    if name not in models:
        short = next((key for kind, key in _SHORT_FOR.items() if issubclass(model, kind)), "")
        models[name] = {"short": short}  # effects hold effects
        keys = {key.name: key for key in shapes.keys_of(model).values()}
        if model is Heading:
            keys = {
                name: key for name, key in keys.items() if name not in ("format", "kind", "over", "needs")
            }
        common = _common(model, keys)
        models[name]["keys"] = [
            _key(model, keys[name], models) | {"common": name in common}
            for name in dict.fromkeys([*common, *keys])
        ]
    return name


def _common(model: type[BaseModel], keys: Mapping[str, shapes.Key]) -> list[str]:
    required = [name for name, key in keys.items() if key.field.is_required()]
    if first_key := FIRST_KEYS.get(model):
        return [*re.findall(r"{(\w+)}", phrases.phrase_of(first_key).sentence), *required]
    usual = ["name"] if "name" in keys else list(keys)
    return [*phrases.COMMON.get(model.__name__, usual), *required]


def _key(model: type[BaseModel], key: shapes.Key, models: dict[str, Form]) -> Form:
    default = key.field.default
    return {
        "name": key.name,
        "label": phrases.label_of(model, key.name),
        "help": key.help.removesuffix(" The id, if absent."),  # the editor makes ids, and shows none
        "required": key.field.is_required(),
        "usual": default if isinstance(default, str | int | float | tuple) else "",
        "shape": _shape(key.shape, key.names or _OFFERED.get(key.name, ""), models),
    }


def _shape(shape: shapes.Annotation, names: str, models: dict[str, Form]) -> Form:
    shape = shapes.bare(shape)
    match shapes.sort_of(shape):
        case "union":
            return _either(shape, names, models)
        case "model":
            return {
                "sort": "amount" if issubclass(shape, Formula) else "model",
                "model": _model(shape, models),
            }
        case "words":
            words = shapes.words_of(shape)
            places = [{"value": place, "label": each.capitalize()} for place, each in DECIDES.items()]
            return {"sort": "choice", "choices": places if shape is Place else choices(words)}
        case "mapping":
            item = shapes.under(shape, "")
            sort = "rows" if shapes.is_model(item, Row) else "map"
            key = _shape(shapes.key_of(shape), names, models)
            return {"sort": sort, "key": key, "item": _shape(item, "", models)}
        case "list" if shapes.sort_of(shapes.under(shape, 0)) == "effect":
            return {"sort": "effects"}
        case "list":
            return {"sort": "list", "item": _shape(shapes.under(shape, 0), names, models)}
    if names and shape is str:
        return {"sort": "text" if names in ("test", "roll") else "choice", "names": names}
    return {"sort": _SCALARS.get(shape, "text")}


def _either(shape: shapes.Annotation, names: str, models: dict[str, Form]) -> Form:
    """A flag if it can be one. Otherwise the last, which is the widest, with any words as hints."""
    if shapes.is_flag(shape):
        return {"sort": "flag"}
    widest = _shape(shapes.arms(shape)[-1], names, models)
    return widest | {"choices": choices(words)} if (words := shapes.words_of(shape)) else widest


def choices(words: Iterable[str]) -> list[Form]:
    return [{"value": word, "label": _MEANINGS.get(word) or _word(word)} for word in words]


def _word(word: str) -> str:
    return _WORDS.get(word) or phrases.in_words(word)


def label_in(rules: RuleSet, sort: str, id: str) -> str:
    """What a GM calls something of that sort."""
    if "moment" in sort or sort == "ending":
        if id in MOMENTS:
            return _MEANINGS[id]
        if id.startswith("no-"):
            return f"Runs out of {name_in(rules.counters, id.removeprefix('no-'))}"
        return name_in(rules.treatments, id)
    sections = [section for section, noun in phrases.SECTIONS.items() if noun.endswith(sort)]
    if sort in ("ability", "immunity"):
        sections = ["abilities", "spells", "conditions"]
    listed = next((each for section in sections if id in (each := getattr(rules, section))), None)
    return name_in(listed, id) if listed else _word(id)


def lists_in(rules: RuleSet) -> dict[str, list[Form]]:
    """What to offer for each sort of name. The moments keep the order of a fight."""
    names = names_in(rules, [part for _, part in parts_of(rules, "")])
    facts = names.pop("fact or condition")
    names |= {"fact": facts, "test": facts, "roll": facts, "change": names["number"]}
    lists = {}
    for sort, ids in names.items():
        listed = [{"value": id, "label": label_in(rules, sort, id)} for id in dict.fromkeys(ids)]
        is_in_order = "moment" in sort or sort == "ending"
        lists[sort] = (
            listed
            if is_in_order
            else sorted(listed, key=lambda each: (each["value"] == CHOSEN, each["label"]))
        )
    return lists
