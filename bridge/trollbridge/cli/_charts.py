"""Odds as bar charts in the terminal."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from rich.console import Console, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from ..odds import (
    LABELS,
    RISKS_EXPLAINED,
    FightOdds,
    Prospects,
    RollOdds,
    TableOdds,
    chance_in_words,
    method_in_words,
    outcomes_in,
)
from ._options import printable

_BAR_WIDTH = 20
_MAX_BARS = 50  # for the totals of a roll
_UNSEEN = 0.00005  # where totals are grouped, each tail of this chance shares a bar with its neighbour
_SIDE_BY_SIDE = 3  # prospects, in one chart


def terminal() -> Console:
    """Names and rows are the user's own text, so nothing in them is read as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def draw_roll(odds: RollOdds) -> list[RenderableType]:
    bars = _grouped(odds)
    tallest = max(chance for _, chance in bars)
    or_more = reversed(list(accumulate(chance for _, chance in reversed(bars))))
    chart = _chart(">Total", ">Chance", "", ">Or more")
    for (label, chance), at_least in zip(bars, or_more, strict=True):
        chart.add_row(label, *_bar(chance, tallest), chance_in_words(at_least))
    return [
        _title(f"{odds['dice']}: {round(odds['mean'], 2):,.12g} on average"),
        chart,
        method_in_words(odds),
    ]


def _grouped(odds: RollOdds) -> list[tuple[str, float]]:
    totals = odds["totals"]
    edges = list(range(len(totals) + 1))
    if len(totals) > _MAX_BARS:
        below = list(accumulate(total["chance"] for total in totals))
        seen = [place for place, chance in enumerate(below) if _UNSEEN < chance < 1 - _UNSEEN]
        edges = [0, *seen[:: len(seen) // _MAX_BARS + 1][1:], len(totals)]
    bars = []
    for start, end in pairwise(edges):
        low, high = totals[start]["low"], totals[end - 1]["high"]
        label = f"{low:,}" if low == high else f"{low:,} to {high:,}"
        bars.append((label, sum(total["chance"] for total in totals[start:end])))
    return bars


def draw_tables(tables: Sequence[tuple[str, list[TableOdds]]]) -> list[RenderableType]:
    """Each table comes with the name of its rule set, and with its odds in each of its columns."""
    drawn: list[RenderableType] = []
    compared: list[tuple[str, Prospects]] = []
    for label, by_column in tables:
        odds = by_column[0]
        tallest = max(row["chance"] for row in odds["rows"])
        chart = _chart(">Roll", ">Chance", "", "Row")
        for row in odds["rows"]:
            chart.add_row(row["numbers"], *_bar(row["chance"], tallest), printable(row["text"]))
        drawn += [_title(f"{odds['name']} ({label}), for {odds['token']}"), chart, ""]
        for each in by_column:
            heading = [label if len(tables) > 1 else "", each["column"] or ""]
            compared.append((", ".join(filter(None, heading)), each))
    roughest = max((odds for _, by_column in tables for odds in by_column), key=lambda odds: odds["margin"])
    return [*drawn, *_compared(compared), method_in_words(roughest)]


def draw_fight(odds: FightOdds, *, duel: bool) -> list[RenderableType]:
    chart = _chart("Winner", ">Chance", "")
    for winner, chance in odds["wins"].items():
        name = odds["fighters"][winner]["name"] if duel else winner.capitalize()
        chart.add_row(printable(name), *_bar(chance))
    for label, chance in ((LABELS["draw"], odds["draw"]), (LABELS["endless"], odds["endless"])):
        if chance:
            chart.add_row(label, *_bar(chance))
    length = "It may go on for ever: check that each can hit and hurt the other."
    if odds["rounds"] is not None:
        length = f"It takes {odds['rounds']:,.1f} rounds on average."
    fighters = [(fighter["name"], fighter) for fighter in odds["fighters"].values()]
    risks = [] if duel else _draw_risks(odds)
    sentences = [RISKS_EXPLAINED] * bool(risks) + odds["policy"]
    policy = Text(printable(" ".join(sentences)), style="dim")
    return [chart, length, "", *risks, *_compared(fighters), method_in_words(odds), policy]


def _draw_risks(odds: FightOdds) -> list[RenderableType]:
    if "party" not in odds["risks"]:
        return []
    chart = _chart("The party risks", ">Chance", "")
    for risk, chance in odds["risks"]["party"].items():
        chart.add_row(LABELS[risk], *_bar(chance))
    return [chart, ""]


def _compared(named: Sequence[tuple[str, Prospects]]) -> list[RenderableType]:
    """A few are set side by side as bars. More are given a line each."""
    found = [outcomes_in(each) | {"lasting_wound": each["lasting_wound"]} for _, each in named]
    chances = [[(key, each.get(key, 0)) for key in max(found, key=len)] for each in found]
    labels = [LABELS[key] for key, _ in chances[0]]
    names = [printable(name) for name, _ in named]
    if len(named) > _SIDE_BY_SIDE:
        chart = _chart("", *(f">{label}" for label in labels))
        for name, own in zip(names, chances, strict=True):
            chart.add_row(name, *(chance_in_words(chance) for _, chance in own))
        return [chart, ""]
    chart = _chart("", *(heading for name in names for heading in (f">{name}", "")))
    width = _BAR_WIDTH // len(named)
    for label, *row in zip(labels, *chances, strict=True):
        chart.add_row(label, *(cell for _, chance in row for cell in _bar(chance, width=width)))
    return [chart, ""]


def _title(text: str) -> Text:
    return Text(printable(text), style="bold")


def _chart(*headings: str) -> Table:
    """A heading that starts with ">" is that of a column of figures."""
    chart = Table(box=None, pad_edge=False)
    for heading in headings:
        chart.add_column(heading.removeprefix(">"), justify="right" if heading.startswith(">") else "left")
    return chart


def _bar(chance: float, tallest: float = 1, width: int = _BAR_WIDTH) -> Iterable[RenderableType]:
    bar = ProgressBar(tallest or 1, chance, width, complete_style="cyan", finished_style="cyan")
    return chance_in_words(chance), bar
