"""For `trollbridge play --via foundry`: answers the bridge as the module does, from actors kept in memory."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from pydantic import JsonValue

from trollbridge.rules import RuleSet, Token
from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import Read, Sheet
from trollbridge.vtt.protocol.operations import ICON, INITIATIVE, RECORD, VALUE, Operation
from trollbridge.vtt.standin import StandIn

from .actors import Actor, Values, system_for
from .writing import DEFEATED, EFFECTS, ITEM

FOUNDRY = "14.351"
RECORD_FLAG = "flags.trollbridge.record"
FOR_THE_MODULE = {
    "posts",
    "struck",
    "summary",
    "choose_form",
    "question_form",
    "reading",
    "catalogue",
}  # what the adapter's `spell` adds


class FoundryStandIn(StandIn):
    save = ""

    def __init__(self, ruleset: RuleSet) -> None:
        self._ruleset = ruleset
        self._system = system_for(ruleset)
        self.actors: dict[str, Actor] = {}
        super().__init__(
            {"system": self._system.system, "system_version": self._system.version, "foundry": FOUNDRY}
        )

    def create(self, token: Token) -> str:
        address = f"Actor.actor{len(self.actors):011}"
        self.actors[address] = self._system(self._ruleset, token)
        return address

    def sheet(self, address: str, read: Read) -> Sheet | None:
        actor = self.actors.get(address)
        if actor is None:
            return None
        wanted = cast(dict[str, list[str]], read.extra)
        items = [
            {
                "id": item.id,
                "name": item.name,
                "type": item.type,
                "values": _filled(item.values.get, wanted["item"]),
            }
            for item in actor.items
            if item.type in wanted["item_types"]
        ]
        return Sheet(
            address=address,
            name=actor.token.name,
            kind=actor.kind,
            values=_filled(actor.get, read.paths),
            stored={path: actor.values.get(path) for path in read.paths if actor.added(path)},
            record=str(actor.get(RECORD_FLAG) or ""),
            icons=tuple(sorted(actor.icons)),
            initiative=actor.initiative,
            listable=actor.initiative is not None,
            extra={"values": _filled(actor.get, wanted["actor"]), "items": items},
        )

    def get(self, operation: Operation) -> JsonValue:
        values, path = self._place(operation)
        return values.get(path, "" if operation.kind == RECORD else None)

    def set(self, operation: Operation) -> None:
        actor = self.actors[operation.token]
        value: Any = operation.value
        if operation.kind == ICON:
            actor.icons = actor.icons | {operation.key} if value else actor.icons - {operation.key}
        elif operation.kind in (INITIATIVE, EFFECTS, DEFEATED):
            setattr(actor, operation.kind, value)
        else:
            values, path = self._place(operation)
            values[path] = value

    def from_wire(self, reply: Json) -> Json:
        return {key: value for key, value in reply.items() if key not in FOR_THE_MODULE}

    def _place(self, operation: Operation) -> tuple[Values, str]:
        actor = self.actors[operation.token]
        if operation.kind == ITEM:
            id, _, path = operation.key.partition(".")
            return {item.id: item for item in actor.items}[id].values, path
        return actor.values, operation.key if operation.kind == VALUE else RECORD_FLAG


def _filled(value_at: Callable[[str], JsonValue], paths: Iterable[str]) -> Values:
    return {path: value for path in paths if (value := value_at(path)) is not None}
