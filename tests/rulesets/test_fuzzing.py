"""Seeded floods of tables and rule files. Each gives the right result or a refusal, and never a crash."""

import copy
import os
import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomli_w

from tests.fight import Fight
from trollbridge.errors import Refusal
from trollbridge.rules import actions_of
from trollbridge.rulesets import Library
from trollbridge.rulesets.importing import TableError, read_table, save_table
from trollbridge.rulesets.rule_file import SHIPPED

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))

DICE = {"1d6": (1, 6), "1d20": (1, 20), "2d6": (2, 12), "3d6": (3, 18), "1d100": (1, 100)}
TEXTS = [
    "Stunned for 1d4 rounds, then prone.",
    "Lose 2 teeth; 1 in 6 choke.",
    "Dead!",
    "2 ribs crack",
    "-1 to hit",
    "Out for 10 minutes (see 3 above).",
    "1d6 more damage",
    "Move at 1/2 speed: 2-7 days.",
    "Épaule démise",
]
RANGES = ["{}-{}", "{}–{}", "{} - {}", "{} to {}", "{:02}-{:02}"]
LINES = [
    "{}\t{}",
    "{}: {}",
    "{}. {}",
    "{}) {}",
    "{}    {}",
    "| {} | {} |",
    '{},"{}"',
    '"{}";"{}"',
    "**{}** {}",
    "{} {}",
]


def random_rows(random, dice):
    low, high = DICE[dice]
    cuts = sorted(random.sample(range(low + 1, high + 1), random.randint(2, min(high - low, 9))))
    ends = zip([low, *cuts], [*cuts, high + 1], strict=True)
    return [(start, end - 1, random.choice(TEXTS)) for start, end in ends]


def typed_out(random, dice, rows):
    span, line = random.choice(RANGES), random.choice(LINES)
    lines = [line.format(low if low == high else span.format(low, high), text) for low, high, text in rows]
    if line in LINES[:4] and random.random() < 0.4:
        lines = [
            " ".join(words[:-2]) + "\n" + " ".join(words[-2:]) if len(words := each.split(" ")) > 6 else each
            for each in lines
        ]
    if random.random() < 0.3:
        lines.reverse()
    above = random.choice([[], ["Wounds", ""], ["# Top 10 wounds", "By me, 3 May 2010."]])
    below = random.choice([[], ["", "Helmets add 2."], ["", "* After 1d4 days."]])
    body = random.choice(["\n", "\r\n", "\n\n"]).join([line.format(dice, "Result"), *lines])
    return "\n".join([*above, body, *below])


def test_a_table_reads_back_however_it_is_typed():
    random = Random(1)
    for _ in range(300 * SCALE):
        dice = random.choice(list(DICE))
        rows = random_rows(random, dice)
        text = typed_out(random, dice, rows)
        table = read_table(text)
        assert (table.dice, [(*row.span, row.text) for row in table.rows]) == (dice, rows), text


def test_a_row_that_is_lost_or_doubled_is_always_reported():
    random = Random(2)
    for _ in range(200 * SCALE):
        dice = random.choice(list(DICE))
        rows = random_rows(random, dice)
        place = random.randrange(len(rows))
        rows[place : place + 1] = random.choice([[], [rows[place]] * 2])
        text = typed_out(random, dice, rows)
        with pytest.raises(TableError, match=r"(Gap|Overlap) at"):
            pytest.fail(f"{text}\nwas read as {read_table(text).rows}")


def test_mangled_text_is_refused_or_makes_a_file_that_loads(folder):
    random = Random(3)
    scraps = [
        *'0123456789-–+,;:.|\t\n\n"*<>/#[]{} d%\\\x01\ud800²',
        " or less",
        " or worse",
        "00",
        "d66",
        "9" * 30,
        "---\n",
    ]
    for _ in range(200 * SCALE):
        dice = random.choice(list(DICE))
        text = list(typed_out(random, dice, random_rows(random, dice)))
        for _ in range(random.choice([1, 2, 5, 40])):
            place = random.randrange(len(text) + 1)
            text[place : place + random.randint(0, 2)] = random.choice(scraps)
        try:
            table = read_table("".join(text))
        except TableError:
            continue
        library = Library(folder.path)
        path = save_table(table, library)
        assert [report.errors for report in library.report()] == [()], "".join(text)
        path.unlink()


def mutated(random, data):
    """A file that gives one key of a shipped file the value of another, or some other value."""
    places = list(places_in(data, ()))
    path, _ = random.choice(places)
    alike = [value for other, value in places if other[-1] == path[-1]]
    value = random.choice(
        [
            random.choice(alike),
            random.choice(places)[1],
            False,
            False,
            0,
            -1,
            10**12,
            "",
            [],
            {"replace": True},
        ]
    )
    for key in reversed(path):
        value = {key: copy.deepcopy(value)}
    return value


def places_in(data, path):
    for key, value in data.items():
        yield (*path, key), value
        if isinstance(value, dict):
            yield from places_in(value, (*path, key))


def test_no_rule_file_that_loads_can_crash_a_click(folder):
    random = Random(4)
    files = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(SHIPPED.rglob("*.toml"))}
    hero = {
        "role": "pc",
        "class": "cleric",
        "level": 3,
        "hp": 2,
        "max_hp": 9,
        "ac": 9,
        "damage": "1d6",
        "xp": 0,
    }
    given = {"amount": 3000, "hd": 2, "rounds": 900, "method": "repair", "condition": "dying"}
    loaded = 0
    for _ in range(60 * SCALE):
        parent = random.choice(Library().ids())
        change = mutated(random, files[random.choice([parent, parent, "common", "reason", "flaws"])])
        folder.write(tomli_w.dumps({"extends": parent} | change), extends="")
        try:
            rules = Library(folder.path).get("mine", random.choice([[], ["reason", "flaws"]]))
            fight = Fight(rules, hero=hero, ogre={"hd": 4, "ac": 5, "damage": "1d10"})
        except Refusal:
            continue
        loaded += 1
        start = fight.tokens
        for action in actions_of(rules).values():
            needed = [
                option for option in action.options if option.required or option.id in ("rounds", "amount")
            ]
            options = {
                each.id: random.choice(each.choices).value if each.choices else given.get(each.id)
                for each in needed
            }
            for actor, target in (("ogre", "hero"), ("hero", "ogre")):
                fight.tokens = dict(start)
                with suppress(Refusal):
                    fight.do(action.id, actor, target, **options).do("time", weeks=20).do("status")
    assert loaded > 5
