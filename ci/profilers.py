"""The bundled profilers that can run here, for the scripts that go through them all."""
import argparse
import contextlib
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Generator, Iterable, Iterator

from .suite_run import ADAPTERS

BUNDLED = sorted((path.stem for path in ADAPTERS.glob("*.yaml")),
                 key=lambda name: (not name.startswith("reference"), name))
PARANOID = Path("/proc/sys/kernel/perf_event_paranoid")

# It waits for its input to close, which happens however this process ends.
RESTORER = 'trap "" HUP INT TERM; echo; read -r _; echo "$1" >"$0"'


@dataclass
class Choice:
    build: Path
    adapters: list[str]
    lower_paranoid: bool
    passed_on: list[str]  # what follows "--"


def parse_arguments(description: str) -> Choice:
    words = [*sys.argv[1:], "--"]
    own, passed_on = words[:words.index("--")], words[words.index("--") + 1:-1]
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--lower-paranoid", action="store_true",
                        help=f"set {PARANOID.name} to 1 while a profiler runs that needs it")
    parser.add_argument("adapters", nargs="*", default=BUNDLED)
    arguments = parser.parse_args(own)
    return Choice(arguments.build, arguments.adapters, arguments.lower_paranoid, passed_on)


@contextlib.contextmanager
def lowered(setting: Path) -> Iterator[None]:
    before = int(setting.read_text())
    with subprocess.Popen(["sh", "-c", RESTORER, setting, str(before)], start_new_session=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as restorer:
        assert restorer.stdout
        restorer.stdout.readline()
        setting.write_text(str(min(before, 1)))
        yield


def why_it_cannot_run(build: Path, adapter: str) -> str | None:
    """By its probe alone. One that fails the control is not left out: its run shows that."""
    done = subprocess.run([str(build / "bin/flametest"), "doctor", "--json", "--profiler", adapter],
                          capture_output=True, text=True)
    if not done.stdout:
        raise SystemExit(done.stderr or f"doctor gave no answer for {adapter}")
    answer, = json.loads(done.stdout)["adapters"]
    return None if answer["can_run"] else f"{answer['problem']}\n"


def each_usable(choice: Choice, adapters: Iterable[str]) -> Generator[str, None, None]:
    """Each has the permissions that it needs until the next is asked for."""
    for adapter in adapters:
        print(f"== {adapter}", flush=True)
        with contextlib.ExitStack() as permissions:
            problem = why_it_cannot_run(choice.build, adapter)
            if problem and choice.lower_paranoid:
                permissions.enter_context(lowered(PARANOID))
                problem = why_it_cannot_run(choice.build, adapter)
            if problem:
                print(f"{problem}{adapter} is left out.", flush=True)
            else:
                yield adapter
