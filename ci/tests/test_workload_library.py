"""The library that every workload links."""
from graphlib import TopologicalSorter

from support import BUILD, run


def test_no_files_call_each_other_in_a_circle():
    """Includes cannot show it, because workload.h declares functions of every file."""
    listing = run("nm", "--extern-only", "--print-file-name",
                  BUILD / "lib/libflametest-workload.a").stdout
    symbols = [(line.split(":")[-2], *line.split()[-2:]) for line in listing.splitlines() if line]
    homes = {name: file for file, kind, name in symbols if kind != "U"}
    uses = TopologicalSorter()
    for file, kind, name in symbols:
        if kind == "U" and name in homes:
            uses.add(file, homes[name])
    assert list(uses.static_order())[-2:] == ["course.o", "walk.o"]
