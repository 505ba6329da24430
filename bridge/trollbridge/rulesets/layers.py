"""Rule files laid one over another: a base game, its add-ons, and a GM's own changes."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from ..rules import RuleSet
from ..rules.model import EMPTY
from .checking import checked
from .files import Fault, refuse_any
from .merging import Data, Merge
from .mixing import Mix
from .places import vacated
from .rule_file import RuleFile
from .shipped_files import shipped_file, shipped_part
from .upgrading import is_in_newer_entry, upgraded, with_reason_beneath, without_newer_namesakes


@dataclass(frozen=True, eq=False)
class Layers:
    data: Data = EMPTY
    shipped: Data = EMPTY  # the data without the GM's own files, once there are any
    mix: Mix = field(default_factory=Mix)
    # Of the last file that was laid on:
    beneath: Data = EMPTY
    faults: tuple[Fault, ...] = ()
    notes: tuple[Fault, ...] = ()

    @cached_property
    def rules(self) -> RuleSet:
        return RuleSet.model_validate(self.data, by_name=False)

    def named(self, **names: object) -> "Layers":
        return replace(self, data={**self.data, **names})

    def ticking(self, ticked: tuple[RuleFile, ...]) -> "Layers":
        layers = replace(self, mix=self.mix._replace(ticked=ticked))
        return layers.named(addons=tuple(addon.id for addon in ticked))

    def under(self, file: RuleFile) -> "Layers":
        """With the file laid over them, unchecked."""
        data = self.data
        for place in file.replaces:
            holder = self.mix.holder_of(place)
            data = vacated(data, place, holder.body if holder and holder.is_part else {})
        mix = self.mix._replace(files=(*self.mix.files, file))
        layers = Layers(data, self.shipped, mix, beneath=data, faults=file.unknown_keys)
        for body in file.bodies_over(each.id for each in self.mix.files):
            layers = layers._merged(file, body)
        return layers

    def _merged(self, file: RuleFile, body: Data) -> "Layers":
        data = self.data
        if file.is_shipped:
            if file.id == "reason" and any(each.format == 1 for each in self.mix.files):
                body = with_reason_beneath(body, data)
            merge = Merge(data, _adding(data, body, file), trusted=not self.shipped)
            return replace(self, data=merge.rules, shipped=self.shipped and Merge(self.shipped, body).rules)
        shipped = self.shipped or data
        if file.format == 1:
            data = without_newer_namesakes(data, body, shipped)
        merge = Merge(*upgraded(_adding(data, body, file), data, shipped_data))
        faults, notes = (*self.faults, *merge.faults), (*self.notes, *merge.notes)
        return replace(self, data=merge.rules, shipped=shipped, faults=faults, notes=notes)

    def with_tables(self, tables: Data) -> "Layers":
        """Those for every campaign. One that bears the id of a shipped table takes its place whole."""
        added = Merge({}, {"tables": tables}).rules["tables"]
        layers = replace(self, shipped=self.shipped or self.data)
        return layers.named(tables={**self.data.get("tables", {}), **added})

    def with_monsters(self, monsters: Data) -> "Layers":
        """Those for every campaign. One that bears a shipped one's id takes its place, and keeps its tags."""
        listed = dict(self.data.get("monsters", {}))
        for id, monster in Merge({}, {"monsters": monsters}).rules["monsters"].items():
            listed[id] = {"tags": listed.get(id, {}).get("tags", []), **monster}
        return replace(self, shipped=self.shipped or self.data).named(monsters=dict(sorted(listed.items())))

    def checked(self, file: RuleFile) -> "Layers":
        """Lays any fault at that file's door."""
        rules, faults = checked(self.data, self.beneath, list(self.faults))
        if rules and any(each.format == 1 for each in self.mix.files):
            faults = [each for each in faults if not is_in_newer_entry(each.place, self.data, self.shipped)]
        refuse_any(file.path, faults)
        vars(self)["rules"] = rules  # so that they are not built twice
        return self


def _adding(data: Data, body: Data, file: RuleFile) -> Data:
    """Types of damage add to those beneath, since other rules name them. So does an add-on's credit."""
    added: dict[str, object] = {}
    types = body.get("damage_types")
    if isinstance(types, str | list):
        own, beneath = [types] if isinstance(types, str) else types, data.get("damage_types", [])
        added["damage_types"] = [*beneath, *(each for each in own if each not in beneath)]
    credit, earlier = body.get("credit"), data.get("credit", "")
    if file.kind == "addon" and isinstance(credit, str):
        added["credit"] = earlier if credit[:20] in earlier else f"{earlier} {credit}".lstrip()
    return {**body, **added}


@cache
def shipped_layers(id: str) -> Layers:
    """A shipped file, over all that it names."""
    file = shipped_file(id)
    layers = shipped_layers(file.extends) if file.extends else Layers()
    for each in (*map(shipped_part, file.parts), *map(shipped_file, file.addons), file):
        layers = layers.under(each)
    return layers


def shipped_data(id: str) -> Data:
    file = shipped_file(id)
    return file.body if file.kind == "addon" else shipped_layers(id).data
