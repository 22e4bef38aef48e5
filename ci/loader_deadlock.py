"""Shows that harm/dl-iterate-phdr tells the pprof-rs that it is about from the mended one: with an
older libgcc, 0.6.0 hangs every time, and 0.6.1 with its blocklist passes every time."""
import argparse
import sys
from pathlib import Path
from typing import Any, Callable

import yaml

from .suite_run import ADAPTERS, run_suite

CASE = "harm/dl-iterate-phdr"


def hung(case: dict[str, Any]) -> bool:
    return any(check["name"] == "workload-survives" and check["result"] == "fail"
               and "no progress" in check["message"] for check in case["checks"])


def passed_the_unwinder(case: dict[str, Any]) -> bool:
    return case["result"] == "pass" and "which calls dl_iterate_phdr" in case.get("message", "")


RELEASES: list[tuple[str, str, Callable[[dict[str, Any]], bool]]] = [
    ("0.6.0", "hung", hung),
    ("0.6.1-blocklist", "passed", passed_the_unwinder),
]


def write_adapter(release: str, folder: Path) -> Path:
    """The bundled adapter, with an old release's library."""
    text = (ADAPTERS / "pprof-rs.yaml").read_text()
    adapter = yaml.safe_load(text.replace("pprof-rs/default.so", f"pprof-rs-0.6/{release}.so"))
    adapter.update(name=f"pprof-rs-{release}", version=["echo", release])
    adapter["probe"]["remedy"] = "Run `ci/setup peers/pprof-rs-0.6 peers/libgcc-11`."
    adapter["lacks"].append("lines")  # every release mixes them up, which is another fault
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{release}.yaml"
    path.write_text(yaml.safe_dump(adapter))
    return path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--repeat", type=int, default=20)
    arguments = parser.parse_args()

    folder = arguments.build / "loader-deadlock"
    status = 0
    for release, outcome, is_right in RELEASES:
        run = run_suite(arguments.build, folder / release, CASE, "--unwinder", "libgcc-11",
                        "--profiler", write_adapter(release, folder), "--repeat", arguments.repeat,
                        quiet=True)
        right = sum(is_right(case) for case in run.cases if case["id"] == CASE)
        print(f"pprof-rs {release} {outcome} {right} times of {arguments.repeat}; "
              f"see {folder / release / 'report.html'}", flush=True)
        status |= right != arguments.repeat
    return status


if __name__ == "__main__":
    sys.exit(main())
