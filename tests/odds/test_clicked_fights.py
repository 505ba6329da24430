"""The sampler, with all its short cuts, against fights clicked through `resolve` on plain tokens."""

from collections import Counter
from contextlib import suppress
from math import sqrt
from random import Random
from statistics import pstdev

import pytest

from tests.odds.cast import LIBRARY, monster, token
from trollbridge import odds
from trollbridge.dice import seeded_draw
from trollbridge.errors import Refusal
from trollbridge.odds.answerers import RandomDice
from trollbridge.odds.fates import fate_of
from trollbridge.rules import Request, resolve
from trollbridge.rules.engine import state
from trollbridge.rules.events import Offered

CLICKED, SAMPLED = 250, 2500


class Table:
    """A GM who follows the stated policy, and knows nothing of the odds' memos."""

    def __init__(self, rules, start, chance):
        self.rules, self.start, self.tokens, self.chance = rules, start, dict(start), chance
        self.dice = RandomDice(seeded_draw(chance.getrandbits(32)))

    def click(self, action, actor=None, targets=(), near=(), **options):
        request = Request(action, dict(self.tokens), actor, tuple(targets), options, tuple(self.tokens), near)
        result = resolve(self.rules, request, self.dice)
        self.tokens |= result.after
        for offer in result.events:
            if isinstance(offer, Offered) and offer.action == "morale":
                able = [id for id in offer.targets if self.stands(id) and self.tokens[id].morale is not None]
                if able:
                    self.click("morale", targets=able)

    def fate(self, id):
        return fate_of(self.tokens[id], self.start[id])

    def stands(self, id):
        return self.fate(id).outcome == "fighting" and not self.fate(id).fled

    def foes(self, id):
        side = state.side_of(self.tokens[id])
        foes = [each for each, it in self.tokens.items() if state.side_of(it) != side and self.stands(each)]
        return self.chance.sample(foes, len(foes))

    def sides(self):
        return {state.side_of(it) for id, it in self.tokens.items() if self.stands(id)}

    def take_turn(self, id):
        it = self.tokens[id]
        waits = any(state.has(it, each) for each in ("paralysed", "making-death-saves"))
        if not (self.stands(id) or waits) or state.is_dead(it):
            return
        self.click("start-turn", targets=[id])
        if self.stands(id):
            with suppress(Refusal):
                self.act(id)
        self.click("end-turn", targets=[id])

    def act(self, id):
        it, foes = self.tokens[id], self.foes(id)
        if state.has(it, "prone"):
            return self.click("stand", targets=[id])
        if len(it.attacks) > 1:
            with suppress(Refusal):
                return self.click("attack", id, foes[:3], routine="2")
        for name in [each.name for each in it.attacks[0] for _ in range(each.count)] if it.attacks else [""]:
            foes = foes if foes and self.stands(foes[0]) else self.foes(id)
            if foes and self.stands(id):
                self.click("attack", id, foes[:1], tuple(foes[1:3]), routine=name)
        return None

    def play(self):
        rounds = 0
        while len(self.sides()) > 1:
            self.click("initiative", targets=self.tokens, refresh=rounds > 0)
            rounds += 1
            leaders = {id: it for it in self.tokens.values() for id in it.band}
            places = {
                id: (leaders.get(id, it).initiative or 0, self.chance.random())
                for id, it in self.tokens.items()
            }
            for id in sorted(places, key=places.get, reverse=True):
                if len(self.sides()) > 1:
                    self.take_turn(id)
        return rounds


def hero(hp, **fields):
    return token(hp, role="pc", ac=None, armour="leather", weapon="spear", **fields)


ORC = token(15, ac=13, attack_bonus=5, damage="1d12+3")
FIGHTS = {
    "2d6 table, shields": ("trollsmyth", (), [hero(5, shield=True), hero(4, helmet=True)], ["gnoll"] * 2),
    "hit locations": ("bastards-blade", (), [hero(9, shield=True), hero(7, helmet=True)], ["ogre"]),
    "paralysis": ("bx", (), [hero(9), hero(9)], ["ghoul"]),
    "morale and cleaving": ("bx", ("cleave",), [hero(9)], ["kobold"] * 5),
    "blood drain": ("bx", (), [hero(9), hero(9)], ["stirge"] * 3),
    "breath": ("bx", (), [hero(30, level=9, damage_plus=3)] * 2, ["white-dragon"]),
    "regeneration": ("bx", (), [hero(30, level=9, damage_plus=4)], ["troll"]),
    "death saves": ("5e", (), [hero(6), hero(30, damage_plus=4)], [ORC, ORC]),
}


@pytest.mark.parametrize("name", FIGHTS)
def test_sampled_and_clicked_fights_agree(name):
    ruleset, addons, party, foes = FIGHTS[name]
    rules, chance = LIBRARY.get(ruleset, addons), Random(1)
    foes = [monster(rules, each) if isinstance(each, str) else each for each in foes]
    start = {f"t{n}": each for n, each in enumerate([*party, *foes])}
    found = odds.fight(rules, start, samples=SAMPLED, seed=1)
    sampled = {"wins": found["wins"]["party"], "fled": found["fighters"][list(start)[-1]]["fled"]}
    sampled |= found["fighters"]["t0"]["outcomes"] | {"lasting": found["fighters"]["t0"]["lasting_wound"]}

    clicked, rounds = Counter(), []
    for _ in range(CLICKED):
        table = Table(rules, start, chance)
        rounds.append(table.play())
        first, last = table.fate("t0"), table.fate(list(start)[-1])
        clicked.update(
            {"wins": table.sides() == {"party"}, "fled": last.fled, "lasting": first.lasting_wound}
        )
        clicked[first.outcome] += 1

    assert 0.05 < sampled["wins"] < 0.98  # or else agreeing would show little
    for what, share in sampled.items():
        deviation = sqrt(share * (1 - share) / CLICKED) + 1 / CLICKED
        assert clicked[what] / CLICKED == pytest.approx(share, abs=3.5 * deviation), what
    assert sum(rounds) / CLICKED == pytest.approx(found["rounds"], abs=4 * pstdev(rounds) / sqrt(CLICKED))
