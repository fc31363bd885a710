import asyncio
import threading

import pytest

from fapply.errors import FapplyError
from fapply.server.work_queue import Abandoned, WorkQueue, stop_if_abandoned, unless_left


def test_a_full_queue_turns_work_away_and_takes_it_again_later():
    async def scenario():
        queue, release = WorkQueue("test", workers=1, room=1), threading.Event()
        jobs = [asyncio.create_task(queue.run(release.wait)) for _ in range(2)]
        await asyncio.sleep(0)
        try:
            with pytest.raises(FapplyError, match="queue is full"):
                await queue.run(int)
        finally:
            release.set()
        return await asyncio.gather(*jobs), await queue.run(lambda: 7), queue.load

    assert asyncio.run(scenario()) == ([True, True], 7, 0)


def test_leaving_drops_waiting_work_and_stops_running_work():
    ran = []

    async def scenario():
        queue, begun, gone = WorkQueue("test", workers=1, room=1), threading.Event(), asyncio.Event()

        def endless():
            begun.set()
            while True:
                stop_if_abandoned()

        work = (endless, lambda: ran.append("dropped"))
        jobs = [asyncio.create_task(unless_left(queue.run(job), gone.wait())) for job in work]
        await asyncio.to_thread(begun.wait)
        gone.set()
        outcomes = await asyncio.gather(*jobs, return_exceptions=True)
        await asyncio.sleep(0)
        await queue.run(lambda: (stop_if_abandoned(), ran.append("next")))
        return [type(outcome) for outcome in outcomes], queue.load

    assert asyncio.run(scenario()) == ([Abandoned, Abandoned], 0)
    assert ran == ["next"]
