"""Builds variants of flametest-record in one copy of its sources, so that make compiles only the
files in which a variant differs from the last."""
import io
import os
import subprocess
import tarfile
import tempfile
from pathlib import Path

import yaml

from .variants import BugsError, Sources, Variant

ROOT = Path(__file__).resolve().parents[2]
RECORD_PATHS = ["Makefile", "VERSION", "mk/compile.mk", "mk/record.mk", "bpf", "lib"]
RECORD = "flametest-record"


def output_of(*command: str | Path, cwd: Path) -> bytes:
    # This make must not take the settings of the one that runs us, nor git find a checkout above.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    done = subprocess.run(command, cwd=cwd, capture_output=True,
                          env={**environment, "GIT_CEILING_DIRECTORIES": str(cwd.parent)})
    if done.returncode != 0:
        raise BugsError(f"{command[0]} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def sources_in(folder: Path) -> Sources:
    paths = [path for name in RECORD_PATHS for path in [folder / name, *(folder / name).rglob("*")]]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths if path.is_file()}


def sources_at(commit: str) -> Sources:
    archive = output_of("git", "archive", commit, "--", *RECORD_PATHS, cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {item.name: file.read() for item in tar if (file := tar.extractfile(item))}


def lay_out(sources: Sources, folder: Path) -> None:
    present = sources_in(folder)
    for name in present.keys() - sources.keys():
        (folder / name).unlink()
    for name, content in sources.items():
        if present.get(name) != content:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def patched(original: Sources, patch: Path) -> Sources:
    with tempfile.TemporaryDirectory(prefix="flametest-bugs-") as name:
        lay_out(original, Path(name))
        output_of("git", "apply", patch, cwd=Path(name))
        return sources_in(Path(name))


class Workshop:
    def __init__(self, folder: Path, commit: str | None) -> None:
        self.folder = folder.resolve() / ("exported" if commit else "sources")
        self.original = sources_at(commit) if commit else sources_in(ROOT)

    def build(self, variant: Variant) -> Path:
        """Returns today's adapter of the reference profiler, made to run the variant."""
        lay_out(patched(self.original, variant.patch) if variant.patch
                else variant.edited(self.original), self.folder)
        output_of("make", f"build/bin/{RECORD}", "BUILD=build", "WERROR=",
                  "CFLAGS=-O2 -Werror=implicit-function-declaration", cwd=self.folder)

        adapter = yaml.safe_load((ROOT / "harness/adapters/reference.yaml").read_bytes())
        for command in [*adapter.values(), adapter["probe"]["command"]]:
            if isinstance(command, list) and command[0] == RECORD:
                command[0] = str(self.folder / "build/bin" / RECORD)
        path = self.folder / "adapter.yaml"
        path.write_text(yaml.safe_dump({**adapter, "name": variant.name}))
        return path
