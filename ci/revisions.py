"""Keeps expected/revisions.ini whole: adds a revision with whatever the suite has gained."""
import configparser
import re
import sys
from pathlib import Path

from .suite_run import baseline_of, list_cases, runs_only_in_a_guest

ROOT = Path(__file__).resolve().parent.parent
REVISIONS = ROOT / "expected/revisions.ini"
Additions = dict[str, list[str]]  # from a case, a runtime, "*" or "run" to its checks and builds


def read_revisions() -> list[Additions]:
    revisions = configparser.ConfigParser(delimiters="=")
    revisions.read(REVISIONS)
    return [{case: words.split() for case, words in revisions[number].items()}
            for number in revisions.sections()]


def checks_of_every_case() -> list[str]:
    sources = [*ROOT.glob("harness/judge/*.[ch]"), *ROOT.glob("harness/model/*.h")]
    return sorted({name for path in sources
                   for name in re.findall(r'"((?:profile|cost)/[a-z-]+)"', path.read_text())})


def unrecorded(build: Path) -> Additions:
    recorded = {(case, word) for revision in read_revisions()
                for case, words in revision.items() for word in words}
    present = [("*", name) for name in checks_of_every_case()]
    for case in list_cases(build, "--all-builds"):
        name, colon, variant = case["id"].partition(":")
        # The builds of a runtime are those of all its cases.
        owner = case["runtime"] if colon and case["runtime"] != "native" else name
        present += [(owner, word) for word in ([colon + variant] if colon else case["checks"])]
    for case in list_cases(build):
        name, colon, variant = case["id"].partition(":")
        present += [(name, f"+{variant}")] if colon else []
    missing: Additions = {}
    for name, word in dict.fromkeys(present):
        if (name, word) not in recorded and ("*", word) not in recorded:
            missing.setdefault(name, []).append(word)
    return missing


def why_it_is_stale(adapter: str) -> str | None:
    """A baseline of an earlier revision excuses the checks that came since. `make baselines`
    boots no guest, so a baseline that needs one may stay behind."""
    latest = len(read_revisions())
    if not baseline_of(adapter).exists() or runs_only_in_a_guest(adapter) or \
            f"revision: {latest}" in baseline_of(adapter).read_text().splitlines():
        return None
    return f"the baseline of {adapter} is not of revision {latest}; run `make baselines`"


def main() -> None:
    if missing := unrecorded(Path(sys.argv[1])):
        lines = ["", f"[{len(read_revisions()) + 1}]",
                 *(f"{case}={' '.join(words)}" for case, words in missing.items())]
        with REVISIONS.open("a") as file:
            print(*lines, sep="\n", file=file)


if __name__ == "__main__":
    main()
