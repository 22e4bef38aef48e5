"""Two tasks take turns on one event loop, each two coroutines deep, while a third only waits. Only
the task that runs is on the thread's stack."""
import asyncio

import flametest

STEP_ROUNDS = 1000


def spin_for_left(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_for_right(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


async def left_step() -> None:
    await asyncio.sleep(0)
    spin_for_left(STEP_ROUNDS)


async def right_step() -> None:
    await asyncio.sleep(0)
    spin_for_right(STEP_ROUNDS)


async def left_task(steps: int) -> None:
    for _ in range(steps):
        await left_step()


async def right_task(steps: int) -> None:
    for _ in range(steps):
        await right_step()


async def waiting_task(is_over: asyncio.Event) -> None:
    await is_over.wait()


async def run_tasks() -> None:
    is_over = asyncio.Event()
    waiting = asyncio.ensure_future(waiting_task(is_over))
    for steps in case.phase("tasks", share=2):
        await asyncio.gather(left_task(steps), right_task(steps))
    flametest.prove(not waiting.done(), "the third task did not wait")
    is_over.set()
    await waiting


def run_event_loop() -> None:
    asyncio.run(run_tasks())


with flametest.Case() as case:
    case.gate()
    run_event_loop()
