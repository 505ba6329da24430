"""Plays a scenario through a real server, as a VTT's macros would, on tokens in that VTT's own shape."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..dice import seeded_draw
from ..rules import Token
from ..rulesets import Library
from ..server import Bridge, running
from ..server.client import client_for
from ..vtt.adapters import load_adapter
from ..vtt.protocol import Choose, Pair, Welcome
from .route import Route
from .table_route import TableRoute, succeeded


@contextmanager
def route(
    vtt: str, library: Library, ruleset_id: str, addons: Sequence[str], tokens: Mapping[str, Token], seed: int
) -> Iterator[Route]:
    adapter = load_adapter(vtt)
    table = adapter.stand_in(library.get(ruleset_id, addons))
    with TemporaryDirectory(prefix="trollbridge-") as folder:
        bridge = Bridge(Path(folder), library, adapters=[adapter], draw=seeded_draw(seed))
        code = bridge.pairing.code
        with running(bridge) as port, closing(client_for(adapter, port)) as client:
            say = partial(table.converse, client.send)
            welcome = succeeded(say(Pair(code=code, world="scenario", facts=table.facts)))
            assert isinstance(welcome, Welcome)
            client.key = welcome.key
            succeeded(say(Choose(ruleset=ruleset_id, addons=tuple(addons))))
            (campaign_id,) = bridge.registry.campaigns
            yield TableRoute(table, say, adapter, bridge.setting(campaign_id), tokens)
