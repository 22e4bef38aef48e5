"""Prints docs/cases.md, from the expectations."""
import itertools
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

from .suite_run import list_cases


def link(source: str) -> str:
    report = re.match(r"https://github.com/[^/]+/([^/]+)/(?:issues|pull)/(\d+)", source)
    return f"[{report[1]}#{report[2]}]({source})" if report else \
        f"[{urlparse(source).hostname}]({source})"


def row(case: dict[str, Any], builds: int) -> str:
    name = f"[`{case['id'].split('/')[1]}`](../expected/{case['id']}.yaml)"
    title = re.sub(r"([|*_<>\\])", r"\\\1", case["title"])
    return f"| {name} | {title} | {builds or ''} | {' '.join(map(link, case['sources']))} |"


def page(build: Path) -> str:
    cases = [case for case in list_cases(build) if ":" not in case["id"]]
    further = [case["id"].split(":")[0] for case in list_cases(build, "--all-builds")
               if ":" in case["id"]]
    lines = ["# Cases", "",
             f"{len(cases)} cases, and {len(further)} further "
             "[builds](writing-a-case.md#builds) of them. "
             "Each name links to its expectation,",
             "which has the checks and the usual cause of a failure. `make docs` writes this page."]
    for area, members in itertools.groupby(cases, lambda case: str(case["id"]).split("/")[0]):
        lines += ["", f"## {area}", "", "| case | what happens | builds | reports |",
                  "|---|---|---|---|", *(row(case, further.count(case["id"])) for case in members)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(page(Path(sys.argv[1])), end="")
