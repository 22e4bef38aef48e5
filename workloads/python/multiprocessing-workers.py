"""Workers are started by multiprocessing, first as a new interpreter and then as a fork of its
server, whose child the program is not. Both import this file again, under another name."""
import multiprocessing
from multiprocessing.context import ForkServerContext, SpawnContext
from typing import Union

import flametest


def spin_in_spawned(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_served(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def worker_main(options: list[str]) -> None:
    with flametest.Case(options) as worker:
        worker.gate()
        for rounds in worker.phase(worker.role):
            if worker.role == "spawn":
                spin_in_spawned(rounds)
            else:
                spin_in_served(rounds)


def run_worker(context: Union[SpawnContext, ForkServerContext]) -> None:
    with case.child(context.get_start_method()) as words:
        process = context.Process(target=worker_main, args=[words])
        process.start()
        process.join()
    case.fact("failed_workers", int(process.exitcode != 0))


if __name__ == "__main__":
    with flametest.Case() as case:
        case.gate()
        run_worker(multiprocessing.get_context("spawn"))
        run_worker(multiprocessing.get_context("forkserver"))
