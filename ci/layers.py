"""Fails on an include that goes against the layers which docs/architecture.md draws."""
import re
import sys
from pathlib import Path
from typing import Iterator, Optional

PROTOCOL = "workloads/lib/flametest/protocol.h"
GAUGE = "workloads/lib/gauge_loop.h"

# What each part may include besides itself. It may also include whatever those parts may.
USES: dict[str, list[str]] = {
    PROTOCOL: [],
    GAUGE: [],
    "lib/": [],
    "bpf/": ["lib/"],
    "examples/": [],
    "workloads/": [PROTOCOL, GAUGE],
    "harness/model/": ["lib/"],
    "harness/formats/": ["lib/"],
    "harness/code/": ["harness/model/"],
    "harness/judge/": ["harness/model/", PROTOCOL],
    "harness/suite/": ["harness/code/", "harness/formats/", PROTOCOL],
    "harness/baseline/": ["harness/suite/"],
    "harness/report/": ["harness/judge/"],
    "harness/run/process/": ["harness/suite/"],
    "harness/run/files/": ["harness/run/process/"],
    "harness/run/setup/": ["harness/run/process/", "harness/judge/"],
    "harness/run/workload/": ["harness/run/setup/", "harness/run/files/", GAUGE],
    "harness/run/profiler/": ["harness/run/workload/"],
    "harness/run/cost/": ["harness/run/profiler/"],
    "harness/run/session/": ["harness/run/cost/"],
    "harness/run/plan/": ["harness/run/setup/"],
    "harness/run/": ["harness/run/plan/", "harness/run/session/"],
    "harness/hunt/": ["harness/run/", "harness/baseline/"],
    "harness/cli/": ["harness/hunt/", "harness/report/"],
}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def part_of(path: str) -> Optional[str]:
    return next((part for part in USES if path.startswith(part)), None)


def allowed_for(part: str) -> set[str]:
    return {part}.union(*(allowed_for(used) for used in USES[part]))


def included_part(source: Path, name: str, root: Path) -> Optional[str]:
    beside = root / source.parent / name
    if beside.exists() and beside.resolve().is_relative_to(root):
        return part_of(str(beside.resolve().relative_to(root)))
    return part_of(name)


def wrong_includes(source: Path, root: Path) -> Iterator[str]:
    part = part_of(str(source))
    if part is None:
        if source.parts[0] == "harness":
            yield f"{source}: this folder has no place in ci/layers.py"
        return
    # A test of the harness may build its input with any part of it.
    is_test = part.startswith("harness/") and bool({"tests", "fuzz"} & set(source.parts))
    allowed = allowed_for("harness/cli/" if is_test else part)
    for number, line in enumerate((root / source).read_text().splitlines(), 1):
        match = INCLUDE.match(line)
        target = included_part(source, match[1], root) if match else None
        if match and target and target not in allowed:
            yield f"{source}:{number}: {part} may not include {match[1]}"


def main() -> int:
    root = Path.cwd()
    faults = [fault for name in sys.argv[1:]
              for fault in wrong_includes((root / name).relative_to(root), root)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
