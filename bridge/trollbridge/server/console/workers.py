"""Runs long jobs in other processes, so that no click ever waits for one."""

import asyncio
import logging
import multiprocessing
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

from ...errors import BUG, TrollbridgeError
from ...vtt.adapter import Json

log = logging.getLogger(__name__)

MAX_WORKERS = 2  # so that a chart need not wait for a duel; further jobs take their turn
IDLE_LIFE = 120  # seconds for which a process waits for another job
REPORT_EVERY = 0.2  # seconds


Progress = Callable[[Any], None]
Job = Callable[[Progress], Any]
"""It is pickled, and so is what it returns. It may report how far it has come, which the page is sent."""


class Workers:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(MAX_WORKERS)
        self._all: set[_Worker] = set()
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}

    async def run(self, job: Job) -> AsyncGenerator[Json, None]:
        """Gives any number of {"progress"}, then a {"result"} or a {"problem"}. To cancel, stop reading."""
        async with self._places:
            worker = await self._take()
            report: Json = {"progress": None}
            try:
                await asyncio.to_thread(worker.give, job)
                while "progress" in report:
                    yield report
                    report = await asyncio.to_thread(worker.report, report)
            except (EOFError, OSError):
                log.exception("A calculation's process ended early")
                yield {"problem": BUG}
                return
            finally:
                if "progress" in report:
                    self._end(worker)
            self._idle[worker] = asyncio.get_running_loop().call_later(IDLE_LIFE, self._end, worker)
        yield report

    def close(self) -> None:
        for worker in list(self._all):
            self._end(worker)

    async def _take(self) -> "_Worker":
        if self._idle:
            worker, ending = self._idle.popitem()
            ending.cancel()
        else:
            worker = await asyncio.to_thread(_Worker)
            self._all.add(worker)
        return worker

    def _end(self, worker: "_Worker") -> None:
        self._idle.pop(worker, None)
        self._all.discard(worker)
        worker.end()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def give(self, job: Job) -> None:
        self._pipe.send(job)

    def report(self, last: Json) -> Json:
        """Soon gives the last one again, so that a cancelled job leaves no thread waiting."""
        return self._pipe.recv() if self._pipe.poll(REPORT_EVERY) else last

    def end(self) -> None:
        self._process.kill()


def _work(pipe: Any) -> None:
    """The other process. It ends by itself once the bridge's end of the pipe is gone."""
    reported = time.monotonic()

    def progress(so_far: object) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_EVERY:
            reported = time.monotonic()
            pipe.send({"progress": so_far})

    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            pipe.send(_outcome(pipe.recv(), progress))


def _outcome(job: Job, progress: Progress) -> Json:
    try:
        return {"result": job(progress)}
    except TrollbridgeError as error:
        return {"problem": str(error)}
    except ConnectionError:
        raise
    except Exception:
        log.exception("A calculation failed")
        return {"problem": BUG}
