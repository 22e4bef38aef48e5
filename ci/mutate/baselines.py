"""Baselines with a flaky entry whose bound is modest, so that it must not excuse gross damage."""
import re
import zlib
from functools import cache
from pathlib import Path

REVISIONS = Path(__file__).resolve().parents[2] / "expected/revisions.ini"
FLAKY = "pass or fail, up to 20% off"


@cache
def newest_revision() -> int:
    return max(map(int, re.findall(r"^\[\D*(\d+)", REVISIONS.read_text(), re.MULTILINE)))


def flaky_entry(case: str, check: str) -> str:
    """The cases take turns with the ways in which an entry can cover a check."""
    scopes = [f"{case} {check}", f"{case} *", f"* {check}", "* *"]
    return f"{scopes[zlib.crc32(case.encode()) % len(scopes)]}: {FLAKY}"


def with_entry(entry: str) -> str:
    return f"revision: {newest_revision()}\n\ncause: it varies a little\n  {entry}\n"
