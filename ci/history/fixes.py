"""Reads the fixes that the YAML files in this folder list."""
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

HERE = Path(__file__).resolve().parent


@dataclass(eq=False)
class Profiler:
    """How a release of it is installed, and how a run gets that release."""
    name: str
    peer: str = ""
    conda: str = ""
    pinned: str = ""  # the release that the bundled adapter runs by itself
    variables: dict[str, str] = field(default_factory=dict)
    adapter_keys: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Release:
    profiler: Profiler
    adapter: str
    version: str

    def __str__(self) -> str:
        return f"{self.adapter}-{self.version}"


@dataclass
class Fix:
    address: str
    bug: str
    unfixed: Release
    fixed: Release | None  # none while no release has the fix
    cases: list[str]  # those that are about this bug
    checks: list[str]  # of those cases; none means any

    @property
    def releases(self) -> list[Release]:
        return [self.unfixed, self.fixed] if self.fixed else [self.unfixed]


def read_fix(profiler: Profiler, fix: str, bug: str, unfixed: str, fixed: str = "",
             adapter: str = "", cases: str = "", checks: str = "") -> Fix:
    if cases and not fixed and not checks:
        raise TypeError(f"{fix} has no fixed release, so it must name the checks that see its bug")
    adapter = adapter or profiler.name
    return Fix(fix, bug, Release(profiler, adapter, unfixed),
               Release(profiler, adapter, fixed) if fixed else None, cases.split(),
               checks.split())


def read_fixes(folder: Path = HERE) -> list[Fix]:
    fixes = []
    for path in sorted(folder.glob("*.yaml")):
        # This loader takes every value for text, so that release 2.10 is not 2.1.
        keys = yaml.load(path.read_bytes(), yaml.BaseLoader)
        try:
            entries = keys.pop("fixes")
            profiler = Profiler(path.stem, **keys)
            fixes += [read_fix(profiler, **entry) for entry in entries]
        except (KeyError, TypeError) as error:
            raise SystemExit(f"{path}: {error}") from error
    return fixes
