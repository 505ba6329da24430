"""Any action on any token, through a whole campaign: record, journal and undo included."""

from random import Random

import pytest

from tests.fight import BASES, LIBRARY, RULE_SETS
from tests.game import PLAIN_PROFILE, Game
from trollbridge.dice import seeded_draw
from trollbridge.rules import Token, actions_of, values_in_force
from trollbridge.rulesets.mixing import Misfit
from trollbridge.vtt.adapter import Setting
from trollbridge.vtt.clicks import running

TEXTS = {"lasts": "1d4 rounds", "hd": "2+1", "slots": "2 1", "side": "wolves"}


def random_token(chance, rules, role):
    hp = chance.randint(1, 12)
    fields = {"role": role, "hp": hp, "max_hp": hp + chance.randint(0, 6), "move": 12}
    fields |= {ability: chance.randint(3, 18) for ability in ("str", "dex", "con", "wis", "cha")}
    fields |= {"class": chance.choice(list(rules.classes)), "level": chance.randint(1, 20)}
    fields |= {"weapon": chance.choice(list(rules.weapons)), "armour": chance.choice(["none", *rules.armour])}
    fields |= {
        gear: chance.random() < 0.5 for gear in ("shield", "helmet", "targeting_gear", "weapon_magical")
    }
    fields |= {"potions": chance.randint(0, 1), "gear": chance.randint(0, 3), "slots": [2, 1]}
    if rules.damage_types:
        fields |= {
            guard: chance.choice(rules.damage_types) for guard in ("resistant", "immune", "vulnerable")
        }
        fields["extra_damage"] = {chance.choice(rules.damage_types): "1d4"}
    return fields | chance.choice([{}, {"ac": chance.randint(5, 14)}, {"class": "cleric", "domain": "agony"}])


def random_value(chance, option):
    match option.kind:
        case "flag":
            return chance.random() < 0.5
        case "choice":
            return chance.choice(option.choices).value
        case "dice":
            return chance.choice(["1", "5", "1d6", "2d8+1"])
        case "number":
            return chance.choice([0, 1, 2, 3, 7, 18, 4000]) if option.id == "amount" else chance.randint(0, 9)
    return TEXTS.get(option.id, "something")


def random_click(chance, game, addresses):
    actions = actions_of(game.setting.ruleset)
    choices = [action for action in actions.values() if action.id != "set-up"]
    action = chance.choice(
        [actions["attack"]] * 16 + [actions["damage"]] * 6 + [actions["end-turn"]] * 3 + choices
    )
    wanted = [
        option
        for option in action.options
        if option.required or chance.random() < 1 / (len(action.options) + 1)
    ]
    actor, *others = chance.sample(addresses, len(addresses))
    return game.make(
        action.id,
        *others[: chance.choice([1, 1, 1, 2])],
        actor=actor,
        options={option.id: random_value(chance, option) for option in wanted},
        company=tuple(addresses),
        near=tuple(others[2:]),
    )


def random_caster(chance, rules, role):
    """With no class, it can cast anything."""
    fields = random_token(chance, rules, role) | {"slots": [9] * 9, "class": None, "domain": None}
    return fields | {"tags": chance.choice(["", "", "undead"]), "level": chance.randint(1, 6)}


def random_spell(chance, game, addresses):
    """Or, now and then, whatever else might follow one."""
    if chance.random() < 0.3:
        return random_click(chance, game, addresses)
    actor, *others = chance.sample(addresses, len(addresses))
    options = {"spell": chance.choice(["", *game.setting.ruleset.spells])}
    options |= chance.choice([{}, {}, {}, {"item": "scroll"}])
    return game.make("cast", *others[: chance.choice([0, 1, 1, 1, 4])], actor=actor, options=options)


@pytest.mark.parametrize("ruleset", [*RULE_SETS, "basic-fantasy"])
def test_random_spells_stay_sound_and_can_be_undone(ruleset, monkeypatch):
    play_at_random(LIBRARY.get(ruleset), 1, monkeypatch, random_caster, random_spell)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ruleset", RULE_SETS)
def test_a_random_fight_stays_sound_and_can_be_undone(ruleset, seed, monkeypatch):
    play_at_random(LIBRARY.get(ruleset, ["reason", "flaws"] if seed % 2 else []), seed, monkeypatch)


@pytest.mark.parametrize("base", BASES)
def test_any_mix_of_addons_plays_or_is_refused_by_name(base, monkeypatch):
    chance = Random(base)
    for _ in range(3):
        addons = chance.sample(LIBRARY.addons(), chance.randint(2, 12))
        while True:  # as a GM would, untick what is named
            try:
                rules = LIBRARY.get(base, addons)
                break
            except Misfit as refusal:
                addons.remove(chance.choice([addon for addon in addons if f'"{addon}"' in str(refusal)]))
        with monkeypatch.context() as patch:
            play_at_random(rules, chance.randrange(10**6), patch)


def play_at_random(rules, seed, monkeypatch, random_token=random_token, random_click=random_click):
    chance, results = Random(seed), []
    resolve = running.resolve
    monkeypatch.setattr(running, "resolve", lambda *given: results.append(resolve(*given)) or results[-1])
    game = Game()
    game.setting = Setting(rules, PLAIN_PROFILE, {})
    game._draw = seeded_draw(seed)
    roles = ["pc", "pc", "boss", "boss", "henchman", "minion"]
    addresses = [
        game.add(f"{role} {place}", random_token(chance, rules, role)) for place, role in enumerate(roles)
    ]

    def tokens():
        return {address: game.token(address) for address in addresses}

    history, played = [], 0
    for _ in range(60):
        before = tokens()
        results.clear()
        cards = game.send(random_click(chance, game, addresses))
        while cards and cards[-1].kind == "question":
            answer = chance.choice([button for button in cards[-1].buttons if button.action == "answer"])
            cards = game.click("answer", options=answer.options)
        assert tokens() == before | (results[-1].after if results else {}), (
            "lost on the way through the record"
        )
        played += bool(results)
        for token in tokens().values():
            assert rules.rulings.lowest_hp <= token.hp <= token.max_hp
            assert Token.model_validate_json(token.model_dump_json()) == token
            assert values_in_force(rules, token)["move"] >= 0
        if cards and any(button.action == "undo" for button in cards[-1].buttons):
            history.append((cards[-1], before))
        elif tokens() != before:
            history.clear()  # a clock ticked with no card, so there is no button that goes back past it

    assert played >= 10
    for card, before in reversed(history):
        game.press(card, "Undo")
        assert tokens() == before
