"""Writes each run's row of the bundled profilers' table into docs/figures.md. `make matrix` does
so by itself; this command takes the folders of runs that have ended."""
import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any, Iterable

from . import figures
from .profilers import BUNDLED
from .suite_run import list_cases

HEAD = [figures.row("profiler", "version", "cases", "pass", "fail", "not claimed", "no verdict",
                    "most failures in", "time", "machine"),
        "|---|---|--:|--:|--:|--:|--:|---|--:|---|"]
AREAS_NAMED = 3


def results_by_case(run: dict[str, Any]) -> dict[str, str]:
    """An agent's run at its default rate is left out, so that the rows add up alike."""
    return {**dict.fromkeys(run["unclaimed"], "unsupported"),
            **{case["id"]: case["result"] for case in run["cases"]
               if not case["control_only"] and not case["id"].endswith(":default-rate")}}


def row_of(run: dict[str, Any]) -> str:
    results = results_by_case(run)
    tally = Counter(results.values())
    known = [tally["pass"], tally["fail"], tally["unsupported"]]
    areas = Counter(case.split("/")[0] for case in sorted(results) if results[case] == "fail")
    version = re.search(r"\d+(\.\d+)+", run["profiler"]["version"] or "")
    machine = run["machine"]
    return figures.row(
        f"`{run['profiler']['name']}`", version[0] if version else "", len(results), *known,
        len(results) - sum(known),
        ", ".join(f"{area} ({count})" for area, count in areas.most_common(AREAS_NAMED)),
        f"{run['seconds']:.0f} s",
        figures.describe_machine(machine["cores"], machine["processor"] or machine["architecture"],
                                 machine["kernel"]))


def write_rows(build: Path, folders: Iterable[Path], page: Path = figures.PAGE) -> None:
    """Only for a bundled profiler's run of the whole suite. All other rows stay as they are."""
    suite = {case["id"] for case in list_cases(build)}
    rows = {line.split("`")[1]: line for line in figures.read_part("matrix", page)[len(HEAD):]}
    for folder in folders:
        results = folder / "results.json"
        run = json.loads(results.read_bytes()) if results.exists() else None
        if run and run["profiler"]["name"] in BUNDLED and set(results_by_case(run)) == suite:
            rows[run["profiler"]["name"]] = row_of(run)
        else:
            print(f"{folder} gets no row in {page.name}: it is not a bundled profiler's run of "
                  "the whole suite")
    figures.write_part("matrix", [*HEAD, *(
        rows.get(name, figures.row(f"`{name}`", "has not run", *[""] * 8)) for name in BUNDLED)],
        page)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("folders", nargs="*", type=Path)
    write_rows(**vars(parser.parse_args()))
