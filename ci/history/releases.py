"""Installs a release of a profiler by name, and runs the suite under it."""
import json
import os
import subprocess
from pathlib import Path

from ..suite_run import SuiteRun, run_suite
from .fixes import HERE, Release

PEERS = Path(os.environ.get("FLAMETEST_PEERS", "/opt/flametest-peers"))


def folder_of(release: Release) -> Path:
    profiler = release.profiler
    if release.version == profiler.pinned:
        return PEERS
    return PEERS / f"{profiler.peer or profiler.conda}@{release.version}"


def install(release: Release) -> bool:
    profiler, folder = release.profiler, folder_of(release)
    if profiler.peer:
        command = [str(HERE.parent / "peers/install"),
                   profiler.peer if folder == PEERS else folder.name]
    elif folder == PEERS or (folder / "conda-meta/history").exists():
        return True
    else:
        command = ["env", "micromamba", "create", "--quiet", "--yes", "--prefix", str(folder),
                   "--override-channels", "--channel", "conda-forge",
                   f"{profiler.conda}=={release.version}"]
    return subprocess.run(command).returncode == 0


def run_under(release: Release, build: Path, out: Path, *arguments: object) -> SuiteRun:
    def filled_in(value: object) -> str:
        return json.dumps(value).replace("{release}", json.dumps(str(folder_of(release)))[1:-1])

    profiler = release.profiler
    keys = {"extends": release.adapter, "version": ["echo", release.version]}
    variables = {"FLAMETEST_PEERS": str(folder_of(release))}
    if release.version != profiler.pinned:
        keys |= profiler.adapter_keys
        variables |= json.loads(filled_in(profiler.variables))
    adapter = out.parent / f"{release}.yaml"
    adapter.parent.mkdir(parents=True, exist_ok=True)
    adapter.write_text(filled_in(keys))
    return run_suite(build, out, "--profiler", adapter, *arguments, quiet=True,
                     variables=variables)
