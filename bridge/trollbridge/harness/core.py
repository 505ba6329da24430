"""Plays a scenario with no server, on plain tokens in memory."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager

from ..dice import seeded_draw
from ..rules import RuleSet, Token
from ..vtt.local import ADAPTER, LocalTable
from .route import Route
from .table_route import TableRoute


@contextmanager
def route(rules: RuleSet, tokens: Mapping[str, Token], seed: int) -> Iterator[Route]:
    with closing(LocalTable(lambda: rules, seeded_draw(seed))) as table:
        yield TableRoute(table, table.say, ADAPTER, table.setting(), tokens)
