"""Reads, checks and writes rule files in another thread, one call at a time, so that no click waits."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from ...rules import RuleSet
from ...rulesets import Library
from ..bridge import Bridge

Outcome = TypeVar("Outcome")


class RuleWork:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], Outcome], *, then_reload: bool = False) -> Outcome:
        library = self._bridge.library
        RuleSet.model_rebuild()  # it is built at its first use, which two threads must not do at once
        async with self._turn:
            outcome = await asyncio.to_thread(work)
            if then_reload:
                for look in self._bridge.rule_watchers:
                    await look()
                library.adopt(await asyncio.to_thread(library.look_again))
        return outcome

    async def save(self, write: Callable[[Library], Outcome]) -> Outcome:
        """`write` is given a library of its own, for only the server's thread may change the bridge's."""
        return await self.run(lambda: write(Library(self._bridge.library.rules_dir)), then_reload=True)
