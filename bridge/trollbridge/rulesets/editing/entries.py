"""One thing that the editor changes, such as a table or the rulings, and the file that its changes go in."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import count, takewhile
from typing import Any

from ...errors import Refusal
from ...rules.names import slug, title_of
from ...rules.schema.phrases import SECTIONS, SETTINGS
from ..folder import DEVICE_NAMES
from ..layers import Layers
from ..merging import Data
from ..rule_file import RuleFile
from ..snapshot import Snapshot

HEADING = ""
"""The section that stands for a rule set's own name, parent and add-ons."""

# What a new one starts as, where nothing would be a poor start.
_BLANKS: dict[str, Data] = {
    "tables": {"dice": "1d6", "rows": {str(number): "" for number in range(1, 7)}},
    "spells": {"targets": "one"},
}


class Entry:
    """It has no id if it is new, or is a whole section of settings."""

    def __init__(
        self, snapshot: Snapshot, ruleset: str, addons: Sequence[str], section: str, id: str
    ) -> None:
        if section not in (HEADING, *SECTIONS, *SETTINGS):
            raise Refusal(f'The editor has no form for "{section[:40]}".')
        self.snapshot, self.section, self.id = snapshot, section, id
        self.chosen = snapshot.file(ruleset, "ruleset")
        self.addons = tuple(addons)
        self.layers = snapshot.build(ruleset, addons)

    @property
    def is_new(self) -> bool:
        return not self.id and self.section not in SETTINGS

    @property
    def path(self) -> tuple[str, ...]:
        return (self.section,) if self.section in SETTINGS else (self.section, self.id)

    @cached_property
    def shown(self) -> Data:
        """As the chosen rules have it, in the words of the files."""
        if self.section == HEADING:
            return self._heading()
        value: Data | None = at(self.layers.data, self.path)
        if value is None and self.section in SECTIONS and self.id:
            raise Refusal(f'These rules have no {SECTIONS[self.section]} "{self.id[:60]}".')
        return _BLANKS.get(self.section, {}) if self.is_new else value or {}

    def _heading(self) -> Data:
        if self.is_new:
            return {"extends": self.chosen.id, **({"addons": list(self.addons)} if self.addons else {})}
        if self.chosen.is_shipped:
            raise Refusal(f"{self.chosen.name} comes with Trollbridge. Start your own rules from it.")
        keys = ("name", "text", "extends", "addons", "replaces")
        values = {key: getattr(self.chosen, key) for key in keys}
        return {
            key: value if isinstance(value, str) else list(value) for key, value in values.items() if value
        }

    def name_of(self, value: Data) -> str:
        return str(SETTINGS.get(self.section) or value.get("name") or title_of(self.id))

    @cached_property
    def home(self) -> RuleFile | None:
        """None if the GM has no file for it yet. Whichever has the last word on it is preferred."""
        own = None if self.chosen.is_shipped else self.chosen
        if self.section == HEADING:
            return None if self.is_new else own
        addons = [file for file in self.layers.mix.files if file.kind == "addon" and not file.is_shipped]
        ticked = [file for file in addons if file.id in self.addons]
        candidates = [*reversed(ticked), *filter(None, [own]), *reversed(addons), *self.snapshot.shared]
        if not self.is_new and (
            found := [file for file in candidates if at(file.body, self.path) is not None]
        ):
            return found[0]
        return own

    def beneath(self, file: RuleFile | None, addons: Iterable[RuleFile] = ()) -> Layers:
        """What lies under the file, with more add-ons if they are to join it."""
        if file and file.kind == "tables":
            return Layers({"tables": {}})
        files = [*takewhile(lambda each: each != file, self.layers.mix.files), *addons]
        shipped = list(takewhile(lambda each: each.is_shipped, files))
        layers = reduce(Layers.under, shipped, Layers())
        for shared in self.snapshot.shared:
            layers = layers.with_tables(shared.tables)
        return reduce(Layers.under, files[len(shipped) :], layers)

    @property
    def has_original(self) -> bool:
        """It would still be there without what the GM's file says of it."""
        return self.section != HEADING and at(self.beneath(self.home).data, self.path) is not None

    @property
    def is_changed(self) -> bool:
        return bool(self.home and at(self.home.body, self.path) is not None)


def at(data: Any, path: Iterable[str]) -> Any:
    """None if nothing is there."""
    return reduce(lambda inner, key: inner.get(key) if isinstance(inner, dict) else None, path, data)


def with_value(data: Data, path: Sequence[str], value: object) -> dict[str, Any]:
    """A copy with the value put there. None takes it away, and with it a section that is left empty."""
    key, *rest = path
    if rest:
        value = with_value(data.get(key) or {}, rest, value) or None
    return {name: each for name, each in {**data, key: value}.items() if each is not None}


def free_id(name: str, taken: Iterable[str]) -> str:
    stem, taken = slug(name)[:40].strip("-") or "new", {*taken, *DEVICE_NAMES}
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(id for id in ids if id not in taken)
