"""Keeps each adapter's verdicts in a file, and joins all such files into one table."""
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from .. import figures
from .contrast import Check
from .fixes import Fix

OWN, OTHER, BLIND = "by its own case", "only by another case", "not told apart"
RED, GREEN, NOT_RUN = "red, with no fixed release yet", "green, though not fixed", "not run"


class Row(NamedTuple):
    adapter: str
    releases: str
    bug: str
    outcome: str
    checks: str


def row_of(fix: Fix, outcome: str, checks: list[Check]) -> Row:
    first_of_each_case = dict(reversed(checks))
    return Row(f"`{fix.unfixed.adapter}`", " and ".join(each.version for each in fix.releases),
               f"[{figures.plain(fix.bug)}]({fix.address})", outcome,
               ", ".join(f"`{case} {name}`" for case, name in sorted(first_of_each_case.items())))


def totals(rows: list[Row]) -> list[str]:
    tally = Counter(row.outcome for row in rows)
    differences = len({(row.adapter, row.releases) for row in rows if row.outcome == OTHER})
    return [f"- pairs that ran: {tally[OWN] + tally[OTHER] + tally[BLIND]}",
            f"  - {OWN}: {tally[OWN]}",
            f"  - {OTHER}, perhaps for another change: {tally[OTHER]} "
            f"(distinct pairs of releases: {differences})",
            f"  - {BLIND}: {tally[BLIND]}",
            *(f"- {outcome}: {tally[outcome]}" for outcome in (RED, GREEN, NOT_RUN)
              if tally[outcome])]


def add_to_table(folder: Path, adapter: str, rows: list[Row]) -> str:
    """Replaces that adapter's rows, and returns the table of all that have run in this folder."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{adapter}.rows.json").write_text(json.dumps(rows))
    joined = [Row(*cells) for path in sorted(folder.glob("*.rows.json"))
              for cells in json.loads(path.read_text())]
    table = "\n".join([figures.row(*Row._fields), "|---" * len(Row._fields) + "|",
                       *(figures.row(*row) for row in joined), "", *totals(joined)])
    (folder / "history.md").write_text(f"{table}\n")
    return table
