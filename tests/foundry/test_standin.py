"""`--via foundry` gives what the core gives, and says to the bridge what the real module says."""

import json
import random
from pathlib import Path

import pytest

from tests.foundry.evening import LIBRARY
from trollbridge.errors import Refusal
from trollbridge.harness import core, load, via
from trollbridge.harness.route import Move
from trollbridge.rules import Token, conditions_of, values_in_force
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge.vtt.standin_tokens import place
from trollbridge_adapters.foundry import ADAPTER

RED_AGAINST_GREEN = Path(__file__).parents[2] / "examples" / "scenarios" / "red-vs-green.toml"
GEAR = {
    "trollsmyth": (["sword", "dagger", "spear"], ["leather", "chain", "plate"]),
    "trollsmyth-scifi": (["gauss", "sword"], ["soft", "living", "light-powered"]),
    "trollsmyth-5e": (["longsword", "dagger", "mace"], ["leather", "chain-mail", "plate"]),
    "bastards-blade": (["sword", "dagger", "mace"], ["leather", "chain", "plate"]),
}
FIELDS = ("hp", "ac", "move", "armour", "shield", "weapon", "offhand", "damage", "weapon_magical", "potions")


def random_fight(ruleset, chance):
    weapons, suits = GEAR[ruleset]
    tokens = {}
    for name in "abcd":
        fields = {
            "name": name,
            "role": "pc",
            "class": "fighter",
            "level": 4,
            "hp": 6,
            "max_hp": 30,
            "move": 30,
        }
        fields |= {
            "weapon": chance.choice(weapons),
            "armour": chance.choice(suits),
            "dex": chance.choice([7, 16]),
        }
        extras = {"shield": True, "damage": "1d4", "weapon_magical": True, "potions": 1}
        tokens[name] = Token.model_validate(fields | dict(chance.sample(sorted(extras.items()), 2)))
    moves = []
    for _ in range(50):
        actor, target = chance.sample("abcd", 2)
        gear = [("weapon", chance.choice([*weapons, "none"])), ("armour", chance.choice([*suits, "none"]))]
        gear += [("shield", chance.random() < 0.5), ("offhand", "dagger")]
        choices = [
            Move("attack", actor, (target,), {}, {}),
            Move("damage", None, (target,), {"amount": "1d10"}, {}),
            Move("heal", None, (target,), {"amount": 8, "magical": True}, {}),
            Move("equip", actor, (), dict([chance.choice(gear)]), {}),
            Move("undo", None, (), {}, {}),
        ]
        moves += chance.choices(choices, [1, 2, 1, 4, 2])
    return tokens, moves


def outcome(rules, route, move):
    """The dice that it rolled, or None if it was refused; and every token afterwards."""
    try:
        rolled = route.play(move, lambda topic, default: "yes" if topic == "splinter" else default).rolled
    except Refusal:
        rolled = None
    tokens = {
        id: (values_in_force(rules, token), conditions_of(token)) for id, token in route.tokens().items()
    }
    return rolled, {
        id: ({field: values[field] for field in FIELDS}, has) for id, (values, has) in tokens.items()
    }


@pytest.mark.parametrize("ruleset", GEAR)
def test_a_random_fight_with_much_changing_of_gear_goes_as_in_the_core(ruleset):
    rules = LIBRARY.get(ruleset)
    tokens, moves = random_fight(ruleset, random.Random(ruleset))
    with (
        core.route(rules, tokens, 1) as plain,
        via.route("foundry", LIBRARY, ruleset, (), tokens, 1) as foundry,
    ):
        for move in moves:
            rolled, expected = outcome(rules, plain, move)
            assert outcome(rules, foundry, move._replace(dice=rolled or {}))[1] == expected, move


def as_document(address, actor):
    """One of the Python stand-in's actors, for the browser's."""

    def nested(flat):
        tree = {}
        for path, value in flat.items():
            *parents, last = path.split(".")
            branch = tree
            for parent in parents:
                branch = branch.setdefault(parent, {})
            branch[last] = value
        return tree

    items = [
        {"_id": item.id, "name": item.name, "type": item.type, **nested(item.values)} for item in actor.items
    ]
    head = {"_id": address.removeprefix("Actor."), "name": actor.token.name, "type": actor.kind}
    return head | nested(actor.values) | {"items": items}


def without_blanks(value):
    """A new sheet in the browser has a 0 or a false where the Python stand-in has nothing."""
    if isinstance(value, dict):
        return {key: without_blanks(inner) for key, inner in value.items() if inner not in (None, 0, "", {})}
    return [without_blanks(inner) for inner in value] if isinstance(value, list) else value


def test_the_module_and_the_stand_in_give_the_same_answers(open_world):
    scenario = load(RED_AGAINST_GREEN, LIBRARY)
    table = ADAPTER.stand_in(scenario.rules)
    setting = Setting(scenario.rules, Profiles(None).get(ADAPTER, "ose"), {})
    addresses = {id: place(table, token, ADAPTER, setting) for id, token in scenario.tokens.items()}

    evening = open_world()
    gm = evening.begin(scenario.rules.id)
    for address, actor in table.actors.items():
        gm.place(as_document(address, actor))
    frames = []

    def listen(socket):
        if "/vtt/" in socket.url:
            socket.on("framereceived", lambda text: frames.append(json.loads(text)))
            socket.on("framesent", lambda text: frames.append(json.loads(text)))

    gm.page.on("websocket", listen)
    gm.page.reload()
    gm.until_connected()
    for step in scenario.steps:
        evening.faces = [face for faces in step.dice.values() for face in faces]
        targets = [addresses[id] for id in step.targets]
        gm.click(step.action, addresses.get(step.actor), targets, options=dict(step.options))
        if gm.cards.last.locator(".tb-question").count():
            gm.press("Yes" if step.answers or step.action == "coup-de-grace" else "No")
            gm.settle()

    gm.page.remove_listener("websocket", listen)
    assert frames[0]["facts"] == table.facts
    asked = [at for at, frame in enumerate(frames) if frame["type"] in ("read", "apply")]
    assert len(asked) > 2 * len(scenario.steps)
    for at in asked:
        step = table.understand(frames[at])
        answer = table.spell(table.read(step) if step.type == "read" else table.apply(step))
        # Only the module knows which icons its Foundry has.
        assert without_blanks(answer) == without_blanks(frames[at + 1] | {"icons": None, "save": None})


def test_a_5e_caster_given_no_slots_spends_and_regains_those_of_its_class():
    cleric = Token.model_validate({"name": "c", "role": "pc", "class": "cleric", "level": 1, "hp": 4})
    cure = Move("cast", "c", (), {"spell": "cure-wounds"}, {})
    with via.route("foundry", LIBRARY, "5e", (), {"c": cleric}, 1) as route:
        left = []
        for move in (cure, cure, Move("rest", None, ("c",), {}, {})):
            route.play(move, lambda question, default: default)
            left.append(route.tokens()["c"].slots)
    assert left == [(1,), (0,), (2,)]
