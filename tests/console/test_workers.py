import asyncio
import multiprocessing
from contextlib import aclosing
from functools import partial

from tests.console.jobs import crash, for_ever, own_id, refuse
from trollbridge.errors import BUG
from trollbridge.server.console.workers import Workers


async def outcome(workers, job):
    return [report async for report in workers.run(job)][-1]


def with_workers(test):
    async def run():
        workers = Workers()
        try:
            await test(workers)
        finally:
            workers.close()

    asyncio.run(run())


def test_one_other_process_serves_job_after_job_and_a_cancelled_job_is_ended():
    async def test(workers):
        first = await outcome(workers, own_id)
        assert first["result"] != multiprocessing.current_process().pid
        assert await outcome(workers, partial(refuse, "No such table.")) == {"problem": "No such table."}
        assert await outcome(workers, own_id) == first

        (process,) = [child for child in multiprocessing.active_children() if child.pid == first["result"]]
        async with aclosing(workers.run(for_ever)) as reports:
            async for report in reports:
                if report["progress"] == 0.5:
                    break
        process.join(10)
        assert not process.is_alive()

    with_workers(test)


def test_a_process_that_dies_is_reported():
    async def test(workers):
        assert await outcome(workers, crash) == {"problem": BUG}

    with_workers(test)
