"""Fails if modules use each other in a circle, and says by which calls, includes or imports.

A module of C is a source with the header of the same name. Calls are read from the objects.
"""
import argparse
import ast
import graphlib
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterator

from ci.layers import INCLUDE

# The file that uses another, that other, and how.
Use = tuple[Path, Path, str]


def c_files() -> list[Path]:
    return sorted(path for top in ("lib", "bpf", "harness") for path in Path(top).rglob("*.[ch]")
                  if not {"tests", "fuzz"} & set(path.parts))


def calls(build: Path) -> Iterator[Use]:
    sources = {str(build / "obj" / path.with_suffix(".o")): path for path in c_files()
               if path.suffixes == [".c"]}
    if not sources:
        return
    listing = subprocess.run(["nm", "--extern-only", "--portability", "--print-file-name",
                              *sources], stdout=subprocess.PIPE, text=True, check=True).stdout
    definers, wanted = {}, []
    for line in listing.splitlines():
        name, _, entry = line.rpartition(": ")
        symbol, kind = entry.split()[:2]
        if kind == "U":
            wanted.append((sources[name], symbol))
        else:
            definers[sources[name].parts[0], symbol] = sources[name]
    for source, symbol in wanted:
        # The two commands are linked apart, and may give one name to two things.
        if definer := definers.get((source.parts[0], symbol), definers.get(("lib", symbol))):
            yield source, definer, f"uses {symbol} of"


def includes() -> Iterator[Use]:
    for path in c_files():
        for match in filter(None, map(INCLUDE.match, path.read_text().splitlines())):
            for header in (path.parent / match[1], Path(match[1])):
                if header.exists():
                    yield path, header.resolve().relative_to(Path.cwd()), "includes"


def imported_names(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = ".".join(filter(None, [*path.parts[:-node.level], node.module]))
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def imports() -> Iterator[Use]:
    for path in sorted(Path("ci").rglob("*.py")):
        for name in imported_names(path):
            for folder in (Path(), path.parent):
                if (module := folder / f"{name.replace('.', '/')}.py").exists():
                    yield path, module, "imports"


def circles(uses: list[Use]) -> Iterator[list[Use]]:
    """No two of them share a use."""
    graph: dict[Path, dict[Path, Use]] = defaultdict(dict)
    for use in uses:
        user, used = (path.with_suffix("") for path in use[:2])
        if user != used:
            graph[user].setdefault(used, use)
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            modules = error.args[1][::-1]
            yield [graph[user].pop(used) for user, used in zip(modules, modules[1:])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("files", type=Path, nargs="*", help="report only circles through these")
    options = parser.parse_args()
    chosen = {path.with_suffix("") for path in options.files}
    found = [circle for circle in circles([*calls(options.build), *includes(), *imports()])
             if not chosen or any(user.with_suffix("") in chosen for user, _, _ in circle)]
    for circle in found:
        print("a circle:", *(f"{user} {how} {used}" for user, used, how in circle), sep="\n  ",
              file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
