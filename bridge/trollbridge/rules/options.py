"""An action's options: described once, for dialogs and for checking what comes back from them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ..dice import parse
from ..errors import Refusal
from .answers import Choice
from .names import match, name_in, slug, suggestion, title_of, weapon_qualities
from .schema.definitions import Definition
from .schema.ruleset import RuleSet
from .token import Token

MAX_NUMBER = 100_000_000
MAX_TEXT = 200

_WHOLE_NUMBER = re.compile(r"([+-]?)\s*([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.0)?")
_FLAGS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}

ChoicesFor = Callable[[RuleSet, Token], tuple[Choice, ...]]


class Option(NamedTuple):
    """A blank value is the same as none: the procedure's own default holds."""

    id: str
    label: str
    kind: Literal["flag", "number", "dice", "text", "choice"]
    choices: tuple[Choice, ...] = ()
    preset: str = ""  # what a dialog starts with
    required: bool = False
    gm_only: bool = False
    rare: bool = False  # a dialog may tuck it away
    hidden: bool = False  # never in a dialog: the VTT side fills it in
    keeps: bool = False  # blank leaves the token as it is, so a flag needs three states: blank, yes and no
    for_monsters: bool = False  # a monster's dialog shows these, and tucks the rest away
    longest: int = MAX_TEXT  # with more, it takes several lines
    at_least: int = -MAX_NUMBER
    catalogue: Mapping[str, Definition] | None = None  # lets a choice be given by any of its names
    any_text: bool = False  # a choice that the procedure checks for itself
    choices_for: ChoicesFor | None = None  # those open to an actor

    def read(self, given: object) -> Any:
        text = str(given).strip()
        if len(text) > self.longest:
            raise Refusal(f'"{self.label}" is longer than {self.longest:,} characters. Shorten it.')
        match self.kind:
            case "flag":
                return self._flag(text)
            case "number":
                return self._number(text)
            case "dice":
                return parse(text)
            case "choice":
                return self._choice(text)
        return text

    def _flag(self, text: str) -> bool:
        if text.lower() not in _FLAGS:
            raise Refusal(f'"{self.label}" must be yes or no, not "{text}".')
        return _FLAGS[text.lower()]

    def _number(self, text: str) -> int:
        found = _WHOLE_NUMBER.fullmatch(text.replace("−", "-"))
        if found is None:
            raise Refusal(f'"{self.label}" must be a whole number, not "{text}".')
        number = int(found[1] + found[2].replace(",", ""))
        if not self.at_least <= number <= MAX_NUMBER:
            raise Refusal(f'"{self.label}" must be from {self.at_least:,} to {MAX_NUMBER:,}, not {number:,}.')
        return number

    def _choice(self, text: str) -> str:
        values = [choice.value for choice in self.choices]
        for candidate in (text, slug(text), match(text, self.catalogue or {})):
            if candidate is not None and candidate in values:
                return candidate
        if self.any_text:
            return slug(text)
        raise Refusal(f'"{text}" is not a choice for "{self.label}". {suggestion(text, values)}')


def choices_of(values: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(value, title_of(value)) for value in values)


def pick_from(
    catalogue: Mapping[str, Definition], id: str, label: str, *first: Choice, **details: Any
) -> Option:
    """An option that chooses one of a rule set's entries."""
    choices = (*first, *(Choice(key, name_in(catalogue, key)) for key in catalogue))
    return Option(id, label, "choice", choices, catalogue=catalogue, **details)


def read_options(options: Sequence[Option], given: Mapping[str, object], *, gm: bool) -> dict[str, Any]:
    """Only the options that were given, each as its own type."""
    known = {option.id: option for option in options if option.required or option.id in given}
    values = {}
    for key, raw in given.items():
        if key not in known:
            raise Refusal(
                f'This action has no option "{key[:40]}". {suggestion(key, [each.id for each in options])}'
            )
        if raw is not None and str(raw).strip():
            values[key] = known[key].read(raw)
    if "weapon" in values:
        values = weapon_qualities(str(given["weapon"])) | values
    for option in known.values():
        if option.required and option.id not in values:
            raise Refusal(f'"{option.label}" is missing. Fill it in and try again.')
        if option.gm_only and not gm and values.get(option.id, False) is not False:
            raise Refusal(f'Only the GM may set "{option.label}". Leave it blank, or ask the GM.')
    return values
