"""One function is copied into folders whose names need one, two and four bytes for each character,
and one that is not UTF-8 at all. The file's own name is the same, but is stored as wide as they."""
import os
from typing import Callable

import flametest

FOLDERS = ["données", "проект", "𠮷田", os.fsdecode(b"caf\xe9")]


def spin_in_latin_1(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_ucs_2(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_ucs_4(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_raw_bytes(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def moved_function(leaf: Callable[[int], None], rounds: int) -> None:
    leaf(rounds)  # line=moved-call


with flametest.Case() as case:
    latin_1, ucs_2, ucs_4, raw_bytes = (
        flametest.altered(moved_function, co_filename=f"/{folder}/{os.path.basename(__file__)}")
        for folder in FOLDERS)
    case.gate()
    for count in case.phase("text", share=1.5):
        latin_1(spin_in_latin_1, count)
        ucs_2(spin_in_ucs_2, count)
        ucs_4(spin_in_ucs_4, count)
    for count in case.phase("bytes"):
        raw_bytes(spin_in_raw_bytes, count)
