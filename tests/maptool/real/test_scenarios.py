"""The example scenarios, played by pressing the add-on's buttons and filling in its dialogs."""

import json
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.maptool.real.seat import DICE
from trollbridge.errors import Refusal
from trollbridge.harness import via
from trollbridge.harness.loading import load
from trollbridge.harness.playing import play
from trollbridge.harness.route import Played
from trollbridge.rules import actions_of, conditions_of
from trollbridge.vtt.protocol.forms import forms_of
from trollbridge.vtt.standin_tokens import place, tokens_on
from trollbridge_adapters.maptool.standin import MapToolStandIn

SCENARIOS = sorted((Path(__file__).parents[3] / "examples" / "scenarios").glob("*.toml"))


class ByHand:
    """A route for the harness. A stand-in only helps to spell the tokens, at the start and for reading."""

    def __init__(self, gm, host, scenario):
        self.gm, self.host = gm, host
        gm.set_up(host, "Trollsmyth")
        (campaign,) = host.bridge.registry.campaigns
        ticks = dict(map(self._tick, scenario.rules.addons))
        gm.set_up(host, host.bridge.library.name_of(scenario.rules.id), **ticks)
        self.setting = host.bridge.setting(campaign)
        self.forms = {form.id: form for form in forms_of(scenario.rules)}
        self.addresses = {id: self._place(id, token) for id, token in scenario.tokens.items()}

    def _tick(self, id):
        (addon,) = (each for each in self.host.bridge.library.offer().addons if each.value == id)
        return (addon.decides[0], addon.label) if addon.decides else (addon.label, True)

    def _place(self, id, token):
        table = MapToolStandIn()
        made = table.tokens[place(table, token.but(name=id), self.host.adapter, self.setting)]
        address = self.gm.add_token(id, ["Ann"] if made.pc else [], **made.properties)
        for state in made.states:
            self.gm.evaluate(f'setState("{state}", 1, "{address}")')
        return address

    def tokens(self, *ids):
        table = MapToolStandIn()
        table.tokens = {address: self.gm.look_at(address) for address in self.addresses.values()}
        tokens = tokens_on(table, table.tokens, self.host.adapter, self.setting)
        return {id: tokens[address] for id, address in self.addresses.items()}

    def play(self, move, answer):
        start = len(self.host.adapter.exchanges)
        self._press(move)
        while (card := self.host.last_card(start)) and card["kind"] == "question":
            choice = answer(card["topic"], card["default"])
            (label,) = (each["label"] for each in card["buttons"] if each["options"].get("choice") == choice)
            start = len(self.host.adapter.exchanges)
            self.gm.click_link(label)
        if card is None:
            return Played((), {})
        if card["kind"] == "refusal":
            raise Refusal(card["lines"][-1])
        rolled = {}
        for roll in card["rolls"]:
            rolled.setdefault(roll["purpose"], []).extend(roll["faces"])
        return Played(card["lines"], rolled)

    def _press(self, move):
        form = self.forms[move.action]
        boxes = dict(self._box(form, id, value) for id, value in move.options.items())
        if move.dice:
            boxes[DICE] = "; ".join(f"{why} {' '.join(map(str, faces))}" for why, faces in move.dice.items())
        if move.dice and not form.options and form.targets != "everyone":  # its button opens no dialog
            tokens = {"actor": move.actor or "", "targets": move.targets}
            wishes = {"action": move.action, "dice": boxes[DICE], **tokens}
            self.gm.do("type", f"[h, macro('click@lib:trollbridge'): '{json.dumps(wishes)}']")
            return
        selected = [move.actor] if form.actor or not move.targets else move.targets
        if form.actor and move.targets:
            boxes["Target"] = f"{move.targets[0]} ("
            boxes |= {f"{id} (": True for id in move.targets[1:]}
        elif move.actor and move.targets:
            boxes["Done by"] = f"{move.actor} ("
        elif form.targets == "everyone" and move.targets and move.action != "status":
            boxes["Who"] = min(move.targets) if len(move.targets) <= 4 else str(len(move.targets))
        elif form.targets == "everyone" and move.dice:
            selected, boxes["Who"] = list(self.addresses)[:1], "Everyone"  # a selection opens the dialog
        self.gm.press_with(form.label, [self.addresses[id] for id in selected if id], boxes)

    def _box(self, form, id, value):
        (option,) = (
            option for option in actions_of(self.setting.ruleset)[form.id].options if option.id == id
        )
        (box,) = (box for box in form.options if box.id == id)
        if box.kind != "choice":
            return box.label, value if box.kind == "flag" else str(value)
        value = ("yes" if value else "no") if isinstance(value, bool) else option.read(value)
        return box.label, next(choice.label for choice in box.choices if choice.value == value)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_a_scenario_holds(path, newcomer, host, monkeypatch):
    scenario = load(path, host.bridge.library)
    route = ByHand(newcomer, host, scenario)
    monkeypatch.setattr(via, "route", lambda *_: nullcontext(route))
    report = play(scenario, host.bridge.library, "maptool")
    assert not report.failures, report.failures[0]
    assert len(report.steps) == len(scenario.steps)

    for id, token in route.tokens().items():
        seen = newcomer.look_at(route.addresses[id])
        assert int(seen.properties["HP"]) == token.hp
        assert ("Dead" in seen.states) == ("dead" in conditions_of(token))
        assert ("Prone" in seen.states) == ("prone" in conditions_of(token))
        if token.hp != scenario.tokens[id].hp:
            share = min(max(token.hp / token.max_hp, 0), 1)
            assert seen.bars["Health"] == pytest.approx(share, abs=0.001 if seen.pc else 0.25)
