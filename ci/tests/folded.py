"""Reads the folded stacks that flametest-record wrote."""
from collections import Counter
from pathlib import Path


def stacks(path="p.folded"):
    lines = (line.rsplit(" ", 1) for line in Path(path).read_text().splitlines())
    return Counter({stack: int(count) for stack, count in lines})


def samples_with(text, path="p.folded"):
    return sum(count for stack, count in stacks(path).items() if text in stack)
