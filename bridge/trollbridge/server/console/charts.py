"""Odds as the page draws them: every chance comes with its words."""

from collections.abc import Sequence
from functools import partial

from ... import odds
from ...errors import Refusal
from ...rules import RuleSet, Token
from ...vtt.adapter import Json

_HEAVY = 10  # damage


def table_chart(rules: RuleSet, id: str, token: Token, damage: int = 0) -> Json:
    table = rules.tables[id]
    chart = {"id": id, "name": table.name, "dice": table.dice.roll, "on": table.on, "house": table.is_house()}
    odds_in = partial(odds.table, rules, id, token)
    try:
        columns = [odds_in(column=column, damage=damage) for column in table.columns or [None]]
        # Only trying tells whether the blow counts, for a row may lead to any other table.
        other_blow = odds_in(column=columns[0]["column"], damage=0 if damage > _HEAVY else 10 * _HEAVY)
    except Refusal as refusal:
        return chart | {"rows": [], "prospects": [], "method": "", "problem": str(refusal)}
    first = columns[0]
    prospects = [
        _prospects(f"In the {each['column']} column" if each["column"] else "What comes of it", each)
        for each in columns
    ]
    return chart | {
        "rows": [_share(row["numbers"], row["text"], row["chance"]) for row in first["rows"]],
        "prospects": prospects if any(map(_is_in_doubt, columns)) else [],
        "method": odds.method_in_words(first) if first["samples"] else "",
        "damage": damage if other_blow != first else None,
        "problem": "",
    }


def duel_chart(duel: odds.FightOdds) -> Json:
    fighters = duel["fighters"]
    first, second = (_share(id, fighter["name"], duel["wins"][id]) for id, fighter in fighters.items())
    draw = _share("draw", odds.LABELS["draw"], duel["draw"])
    endless = _share("endless", odds.LABELS["endless"], duel["endless"])
    return {
        "favourite": max(first, second, key=lambda share: share["chance"]),
        "endings": [first, draw, endless, second],
        "rounds": duel["rounds"],
        "method": odds.method_in_words(duel),
        "prospects": [_prospects(f"What becomes of {each['name']}", each) for each in fighters.values()],
        "policy": duel["policy"],
    }


def encounter_chart(fight: odds.FightOdds, party: Sequence[str]) -> Json:
    chances = {"victory": fight["wins"]["party"], **fight["risks"]["party"]}
    members = [fight["fighters"][id] for id in party]
    return {
        "chances": [_share(id, odds.LABELS[id], chance) for id, chance in chances.items()],
        "rounds": fight["rounds"],
        "method": odds.method_in_words(fight),
        "prospects": [_prospects(f"What becomes of {each['name']}", each) for each in members],
        "policy": [odds.RISKS_EXPLAINED, *fight["policy"]],
    }


def _prospects(title: str, prospects: odds.Prospects) -> Json:
    return {
        "title": title,
        "outcomes": [
            _share(id, odds.LABELS[id], chance) for id, chance in odds.outcomes_in(prospects).items()
        ],
        "lasting": _share("lasting_wound", odds.LABELS["lasting_wound"], prospects["lasting_wound"]),
    }


def _is_in_doubt(prospects: odds.Prospects) -> bool:
    """False for a table of mere text, or one whose rows all end alike."""
    outcomes = [chance for chance in prospects["outcomes"].values() if chance]
    return len(outcomes) > 1 or 0 < round(prospects["lasting_wound"], 9) < 1


def _share(id: str, label: str, chance: float) -> Json:
    return {"id": id, "label": label, "chance": chance, "words": odds.chance_in_words(chance)}
