"""Dice and odds, against the libraries that people use for them."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from math import isclose
from pathlib import Path
from time import process_time

import d20

from trollbridge import harness, odds
from trollbridge.dice import parse, seeded_draw
from trollbridge.rules import RuleSet, Token
from trollbridge.rules.engine import arms, in_force, state
from trollbridge.rules.engine.facts import Facts
from trollbridge.rules.routines import BY_WEAPON

from . import peers
from .measuring import Row, faster, medians, timed, under
from .servers import LIBRARY

SCENARIOS = Path(__file__).parents[1] / "examples" / "scenarios"
ENCOUNTERS = Path(__file__).parent / "encounters"
_FIGHTS, _LOOPS = 10_000, 1_000  # the first is enough for one percentage point
_SAMPLES = 40_000  # enough for half a percentage point
_cpu = partial(timed, clock=process_time)


def dice() -> Iterator[Row]:
    """Both draw from a Mersenne Twister, and both keep what they have parsed."""
    draw = seeded_draw(1)
    for text in ("1d20+5", "2d4+1", "4d6kh3"):
        ours = timed(lambda text=text: parse(text).roll(draw).total, 2_000)
        theirs = timed(lambda text=text: d20.roll(text).total, 400)
        mine, others = medians(41, ours, theirs)
        yield faster(5, f"parse and roll {text}", mine, "d20", others)


def duels() -> Iterator[Row]:
    plain = harness.load(SCENARIOS / "plain-duel.toml", LIBRARY)
    for scale, rounds in ((1, 15), (10, 5)):
        tokens = {
            id: each.but(hp=each.hp * scale, max_hp=each.hp * scale) for id, each in plain.tokens.items()
        }
        size = " v ".join(str(token.hp) for token in tokens.values()) + " hp"
        exact, by_rounds = partial(odds.duel, plain.rules, tokens), partial(peers.icepool_by_rounds, scale)
        if not isclose(exact()["wins"]["green"], by_rounds(), rel_tol=1e-9):
            raise RuntimeError("icepool gives other odds.")
        routes = [by_rounds, partial(peers.icepool_by_recursion, scale)][: 2 if scale == 1 else 1]
        ours, *theirs = medians(rounds, _cpu(exact), *map(_cpu, routes))
        yield faster(2, f"exact duel, {size}", ours, "icepool", min(theirs))

        loops = 2_000 // scale
        sampled, looped = partial(exact, samples=_SAMPLES), partial(peers.d20_loop, scale, loops)
        ours, loop = medians(3, _cpu(sampled), _cpu(looped))
        yield faster(20, f"one sampled duel, {size}", ours / _SAMPLES, "d20 loop", loop / loops)

    command = [
        sys.executable,
        "-m",
        "trollbridge",
        "odds",
        "duel",
        SCENARIOS / "red-vs-green.toml",
        "green",
        "red",
    ]
    [seconds] = medians(3, timed(partial(subprocess.run, command, check=True, capture_output=True)))
    yield under(3, "Red against Green, exact, whole command", seconds)


def fights() -> Iterator[Row]:
    """By CPU time, and from cold: all that the sampler learns is counted."""
    for path in sorted(ENCOUNTERS.glob("*.toml")):
        scenario = harness.load(path, LIBRARY)
        for times, ruleset, label in (
            (2, "trollsmyth", "2d6 table"),
            (0.5, "bastards-blade", "hit locations"),
        ):
            rules = LIBRARY.get(ruleset)
            tokens = {id: odds.restated(each, scenario.rules, rules) for id, each in scenario.tokens.items()}
            sampled = partial(odds.fight, rules, tokens, samples=_FIGHTS)
            looped = partial(peers.d20_fights, [_plain(rules, each) for each in tokens.values()], _LOOPS)
            before, ours, after = (_cpu(work)() for work in (looped, sampled, looped))
            loop = (before + after) / 2 / _LOOPS
            yield faster(times, f"one fight, {path.stem}, {label}", ours / _FIGHTS, "d20 loop", loop)


def _plain(rules: RuleSet, token: Token) -> peers.Plain:
    view, blows = Facts(rules, token), []
    for attack in token.attacks[0] if token.attacks else [BY_WEAPON]:
        held = arms.take_up(view, {}, attack)
        to_hit, added = (sum(bonus.value for bonus in each) for each in (held.to_hit, held.to_damage))
        blows += [(to_hit, f"{held.dice}{added:+}" if added else str(held.dice))] * attack.count
    return peers.Plain(state.side_of(token), token.hp, in_force.defence(view), blows)
