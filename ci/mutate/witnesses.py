"""The proof that each case bites: a profiler that fails it, or a replay of the reported bug."""
from collections import defaultdict
from pathlib import Path

import yaml

from ..suite_run import listed_failures
from .damage import verb_of
from .files import MutateError
from .mutants import Mutant

KEYS = {"case", "bug", "damage", "fails"}


def load(folder: Path) -> dict[str, list[Mutant]]:
    """The witnesses of each case."""
    witnesses = defaultdict(list)
    for path in sorted(folder.glob("*.yaml")):
        for entry in yaml.load(path.read_bytes(), yaml.CSafeLoader) or []:
            if set(entry) != KEYS:
                raise MutateError(f"{path}: {entry} must have the keys {', '.join(sorted(KEYS))}")
            for damage in entry["damage"]:
                verb_of(damage)
            fails = entry["fails"] if isinstance(entry["fails"], list) else [entry["fails"]]
            witnesses[entry["case"]].append(Mutant(entry["bug"], entry["damage"], fails))
    return dict(witnesses)


def cases_in_baselines(folder: Path) -> set[str]:
    return {case.partition(":")[0] for path in folder.glob("*.baseline")
            for case, _ in listed_failures(path)}
