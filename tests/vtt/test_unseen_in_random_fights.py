"""No name or number of an unseen token reaches a player, by any card, question, button or refusal."""

import re
from random import Random

import pytest

from tests.fight import LIBRARY, RULE_SETS
from tests.game import Game
from tests.rules.test_random_fights import random_caster, random_click, random_spell, random_token
from tests.vtt.shown import shown_to
from trollbridge.dice import seeded_draw
from trollbridge.errors import BUG

# Each number of theirs is one that no die and no other token comes near.
TELLTALES = {"ac": 777, "attack_bonus": 771, "save": 772, "move": 773, "damage": "1d4-774", "side": "Zqs"}
TELLTALE = re.compile(r"zq|\b77[0-9]+\b|^someone unseen(:|,| takes| is)", re.IGNORECASE)
ROUTINE = [{"name": "fist", "count": 5, "damage": "1d2", "powers": "paralysis"}]
UNSEEN_ROUTINE = [
    {"name": "zq-beak", "count": 2, "damage": "1d2", "powers": ["blood-drain", "hug"], "note": "zq-note"},
    {"name": "zq-breath", "area": True, "powers": [{"use": "breath-weapon", "with": {"amount": 1}}]},
]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ruleset", RULE_SETS)
def test_nothing_of_the_unseen_reaches_a_player(ruleset, seed):
    play_with_the_unseen(ruleset, seed, random_token, random_click)


@pytest.mark.parametrize("ruleset", RULE_SETS)
def test_nor_by_any_spell(ruleset):
    play_with_the_unseen(ruleset, 1, random_caster, random_spell)


def play_with_the_unseen(ruleset, seed, random_token, random_click):
    chance, game = Random(seed), Game()
    rules = LIBRARY.get(ruleset, ["reason", "flaws"] if seed % 2 else [])
    game.setting, game._draw = game.setting._replace(ruleset=rules), seeded_draw(seed)
    owners = {"Red": "Ann", "Green": "Bo"}
    mine = {game.add(name, random_token(chance, rules, "pc"), [user]): user for name, user in owners.items()}
    unseen = [
        game.add("Zq lurker", random_token(chance, rules, "boss") | TELLTALES, hp=77_700, max_hp=77_777),
        game.add("Zq (2)", random_token(chance, rules, "boss") | TELLTALES, attacks=UNSEEN_ROUTINE),
        game.add("zq*spy", random_token(chance, rules, "henchman") | TELLTALES),
    ]
    ogre = random_token(chance, rules, "boss") | {"attacks": ROUTINE}
    addresses = [*mine, game.add("Ogre", ogre), *unseen]
    for address in unseen:
        game.table.edit(address, visible=False)

    for _ in range(80):
        click = random_click(chance, game, addresses)
        if click.action == "attack" and chance.random() < 0.3:
            click = click.but(actor="", actors=(click.actor, *click.near))
        if chance.random() < 0.6 and (click.actor in mine or chance.random() < 0.2):
            click = click.but(user=mine.get(click.actor, "Ann"), gm=False)
        if chance.random() < 0.1:
            click = game.make("undo")
        cards = game.send(click.but(secret=chance.random() < 0.1))
        while game.conversation.queue.questions():
            question = next(card for card in reversed(cards) if card.kind == "question")
            answer = chance.choice([button for button in question.buttons if button.action == "answer"])
            user = chance.choice(["GM", "Ann", "Bo"])
            cards += game.click("answer", options=answer.options, user=user)

    chat = game.table.chat.values()
    assert not any(BUG in line for card in chat for line in card.lines)
    assert sum(bool(TELLTALE.search(card.gm)) for card in chat) > 20
    for player in ("Ann", "Bo", "Cy"):
        assert [line for line in shown_to(player, chat).splitlines() if TELLTALE.search(line)] == []
    for card in chat:
        if card.everyone or card.users:
            assert card.speaker not in unseen
            assert not any(amount.token in unseen for amount in card.public_amounts)
            stated = re.findall(r"<b>(?:takes|regains|is given) ([0-9]+)", card.public)
            assert [str(each.amount) for each in card.public_amounts] == stated
            assert not any(set(unseen) & set(button.targets) for button in card.buttons if not button.gm_only)
        else:
            assert not card.public_amounts
    assert any(amount.token in unseen for card in chat for amount in card.amounts)
    assert "omeone unseen" in shown_to("Ann", chat)
    assert [game.table.sheets[address].initiative for address in unseen] == [None] * len(unseen)
