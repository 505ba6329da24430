"""Finds rule sets by id, and builds each from its parents and add-ons."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..errors import Refusal
from ..rules import RuleSet
from ..rules.names import suggestion

SHIPPED = Path(__file__).parent / "shipped"


class Library:
    def __init__(self, rules_dir: Path | None = None) -> None:
        self.rules_dir = rules_dir
        paths = [*SHIPPED.glob("*.toml"), *(rules_dir.glob("*.toml") if rules_dir else ())]
        self._files = {path.stem: tomllib.loads(path.read_text("utf-8-sig")) for path in sorted(paths)}
        self._built: dict[tuple[str, ...], RuleSet] = {}

    def ids(self) -> list[str]:
        return [id for id, file in self._files.items() if "kind" not in file]

    def addons(self) -> list[str]:
        return [id for id, file in self._files.items() if file.get("kind") == "addon"]

    def name_of(self, id: str) -> str:
        return str(self._files[id].get("name", id))

    def get(self, id: str, addons: Iterable[str] = ()) -> RuleSet:
        key = (id, *addons)
        if key not in self._built:
            self._built[key] = self._build(id, key[1:])
        return self._built[key]

    def _build(self, id: str, addons: tuple[str, ...]) -> RuleSet:
        if id not in self.ids():
            raise Refusal(f'There is no rule set "{id}". {suggestion(id, self.ids())}')
        data = self._with_parents(id)
        for addon in addons:
            if addon not in self.addons():
                raise Refusal(f'There is no add-on "{addon}". {suggestion(addon, self.addons())}')
            data = _merged(data, self._with_parents(addon))
        for key in ("format", "kind", "extends"):
            data.pop(key, None)
        return RuleSet.model_validate(data | {"id": id, "name": self.name_of(id), "addons": addons})

    def _with_parents(self, id: str) -> dict[str, Any]:
        file = self._files[id]
        return _merged(self._with_parents(file["extends"]) if "extends" in file else {}, file)


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged
