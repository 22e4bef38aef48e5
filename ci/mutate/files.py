"""The files that one case left in a run's folder, and the harness's verdict on them."""
import copy
import json
import pickle
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from . import pprof
from .stacks import Sample


class MutateError(Exception):
    """A fault in a witness or in the run's folder, as opposed to a check that did not fail."""


@dataclass
class CaseFiles:
    header: Any  # the profile's own values and its mappings
    samples: list[Sample]
    truth: Any
    counters: Any

    @staticmethod
    def load(folder: Path) -> "CaseFiles":
        counts: Counter[Sample] = Counter()
        # In system mode the profiler has a folder of its own.
        output = folder / "profiler" if (folder / "profiler").is_dir() else folder
        header, samples = pprof.read((output / "profile").read_bytes())
        for sample in samples:
            counts[replace(sample, count=0)] += sample.count
        return CaseFiles(header, [replace(sample, count=count) for sample, count in counts.items()],
                         json.loads((folder / "truth.json").read_bytes()),
                         json.loads((output / "counters.json").read_bytes()))

    def copy(self) -> "CaseFiles":
        # Several times as fast as deepcopy.
        truth, counters = pickle.loads(pickle.dumps((self.truth, self.counters)))
        return CaseFiles(copy.deepcopy(self.header), self.samples, truth, counters)

    def pids(self, role: str | None = None) -> list[int]:
        pids = [p["pid"] for p in self.truth["processes"] if role in (None, p["role"])]
        if not pids:
            raise MutateError(f"the truth has no process with the role {role!r}")
        return pids

    @contextmanager
    def written(self, flametest: Path, hz: int) -> Iterator["Verifier"]:
        contents = {"profile": pprof.write(self.header, self.samples),
                    "truth": json.dumps(self.truth).encode(),
                    "counters": json.dumps(self.counters).encode()}
        with tempfile.TemporaryDirectory(prefix="flametest-mutate-") as folder:
            for name, content in contents.items():
                Path(folder, name).write_bytes(content)
            yield Verifier(flametest, hz, Path(folder))


@dataclass
class Verifier:
    """Runs `flametest verify` on the files in a folder."""
    flametest: Path
    hz: int
    folder: Path

    def run(self, case: str | Path, *options: str | Path) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run(
            [self.flametest, "verify", case, "profile", "--truth", "truth", "--counters",
             "counters", "--format", "pprof", "--hz", str(self.hz), "--json", *options],
            cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1, 3):
            raise MutateError(f"verify exited with {done.returncode}: {done.stderr.strip()}")
        return done

    def checks(self, case: str | Path, *options: str | Path) -> dict[str, Any]:
        """Each check's result by its name."""
        verdict = json.loads(self.run(case, *options).stdout)
        return {check["name"]: check for check in verdict["checks"]}
