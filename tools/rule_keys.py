"""Makes the manual's page of every key, from the models. `tools/rule_schema.py` writes it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pydantic import BaseModel

from trollbridge.rules import RuleSet
from trollbridge.rules.model import Model
from trollbridge.rules.schema import vocabulary
from trollbridge.rules.schema.effects import KINDS, Effect
from trollbridge.rules.schema.modifiers import TRAITS
from trollbridge.rulesets import shapes
from trollbridge.rulesets.rule_file import Heading

PAGE = Path(__file__).parents[1] / "docs" / "rule-keys.md"

_INTRODUCTION = """# Every key of a rule file

This page is for looking things up; [House rules in a file](house-rules.md) shows how the keys are used.
Ids are in small letters with hyphens. A list of one needs no brackets. *Steps* give a value from each level
or score upwards, as in `{ 1 = 14, 4 = 12 }`.

<!-- Made by tools/rule_schema.py from the models in rules/schema. Change the help there. -->"""

_TITLES = {
    "Definition": "Every entry",
    "Owned": "Who has it",
    "Carrier": "Changes",
    "Formula": "Amount",
    "Length": "Length of time",
    "Strike": "Weapon or ammunition",
    "House": "House defaults",
    "SaveKind": "Kind of save",
}


def _title(model: type[BaseModel]) -> str:
    return _TITLES.get(model.__name__) or re.sub(r"(?<=.)(?=[A-Z])", " ", model.__name__).capitalize()


def _link(model: type[BaseModel]) -> str:
    return f"[{_title(model)}](#{_title(model).lower().replace(' ', '-')})"


def _parents(model: type[BaseModel]) -> list[type[BaseModel]]:
    return [parent for parent in model.__mro__[1:] if issubclass(parent, Model) and parent is not Model]


def _models_in(shape: shapes.Annotation) -> Iterator[type[BaseModel]]:
    """The outermost, other than effects."""
    shape = shapes.bare(shape)
    if shapes.is_model(shape):
        yield from () if issubclass(shape, Effect) else [shape]
    elif shape is not None:
        for inner in shapes.arms(shape) or [shapes.under(shape, 0)]:
            yield from _models_in(inner)


def _rows(model: type[BaseModel], inherited: Iterable[type[BaseModel]] = ()) -> Iterator[tuple[str, str]]:
    told = {name for parent in inherited for name in parent.model_fields}
    for name, key in shapes.keys_of(model).items():
        if name not in told:
            links = "".join(f" See {_link(inner)}." for inner in _models_in(key.shape))
            words = shapes.words_of(key.shape)
            unlisted = 0 < len(words) < 10 and any(f"`{word}`" not in key.help for word in words)
            choices = f" One of {', '.join(f'`{word}`' for word in words)}." if unlisted else ""
            yield f"`{key.name}`", key.help + choices + links


def _table(
    heading: str, rows: Iterable[tuple[str, str]], columns: str = "Key | Meaning", note: str = ""
) -> str:
    lines = [f"| {columns} |", "|---|---|", *(f"| {key} | {meaning} |" for key, meaning in rows)]
    return "\n\n".join(filter(None, (f"## {heading}", note, "\n".join(lines) if len(lines) > 2 else "")))


def _words(meanings: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(f"`{word}`", meaning) for word, meaning in meanings.items()]


def _all_models() -> list[type[BaseModel]]:
    """Each in the order in which the file's keys first lead to it."""
    found: dict[type[BaseModel], None] = {}

    def visit(model: type[BaseModel]) -> None:
        for key in shapes.keys_of(model).values():
            for inner in _models_in(key.shape):
                if inner not in found:
                    found.update(dict.fromkeys([inner, *_parents(inner)]))
                    visit(inner)

    visit(RuleSet)
    for kind in KINDS.values():
        visit(kind)
    return list(found)


def _effects() -> Iterator[tuple[str, str]]:
    for first_key, kind in KINDS.items():
        rows = dict(
            _rows(
                kind,
                [parent for parent in _parents(kind) if parent is Effect or not issubclass(parent, Effect)],
            )
        )
        meaning = rows.pop(f"`{first_key}`")
        yield f"**`{first_key}`**", meaning
        yield from ((f"… {key}", words) for key, words in rows.items())
    yield from _rows(Effect)


def page_text() -> str:
    sections = [_INTRODUCTION, _table("The file", {**dict(_rows(Heading)), **dict(_rows(RuleSet))}.items())]
    sections += [
        _table(
            "Effects",
            _effects(),
            note="The key in bold comes first. Those under it may follow, and `who` may follow any.",
        ),
        _table(
            "Moments",
            _words(vocabulary.MOMENTS),
            "Moment | When the token…",
            "Each counter has one too: `no-luck`.",
        ),
        _table(
            "Facts",
            _words(vocabulary.FACTS),
            "Fact | Meaning",
            "Anything that your rules name [is a fact too](house-rules.md#tests).",
        ),
        _table("Numbers to change", _words(vocabulary.STATS), "Number | Meaning"),
        _table(
            "Traits", [(f"`{trait}`", each.help) for trait, each in TRAITS.items()], "Trait | The bearer…"
        ),
    ]
    for model in _all_models():
        also = ", ".join(map(_link, _parents(model)))
        sections.append(
            _table(_title(model), _rows(model, _parents(model)), note=also and f"It also takes: {also}.")
        )
    return "\n\n".join(sections) + "\n"
