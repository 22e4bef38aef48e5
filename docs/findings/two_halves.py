"""Two functions of the same depth have half of the time each, one after the other."""


def first_half() -> None:
    sum(range(100_000_000))


def second_half() -> None:
    sum(range(100_000_000))


sum(range(50_000_000))  # until the agent has noticed the process
first_half()
second_half()
