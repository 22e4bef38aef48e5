"""--unwinder gives a launched workload another libgcc, and a pass says which one it met."""
from pathlib import Path

import pytest

from runs import Run
from support import flametest, run

# It has no samples in libc, so the guarded example passes with any unwinder.
CASE = "harm/dl-iterate-phdr-callback"
EXAMPLE = ["--profiler", "sigprof-guarded", "--hz", 997]


@pytest.fixture
def system_libgcc():
    return Path(run("gcc", "-print-file-name=libgcc_s.so.1").stdout.strip()).resolve()


def test_a_pass_names_this_machines_unwinder(system_libgcc):
    imported = run("nm", "-D", "--undefined-only", system_libgcc).stdout
    verb = "calls" if "dl_iterate_phdr" in imported else "does not call"
    done = Run(CASE, *EXAMPLE)
    assert f"{system_libgcc}, which {verb} dl_iterate_phdr" in done.cases[CASE]["message"]
    assert "It met the unwinder" in done.stdout


def test_the_chosen_unwinder_wins_over_the_adapters_own_path(system_libgcc):
    # A copy that seems to import the function, in a folder whose name needs quotes.
    library = Path("old gcc/libgcc_s.so.1").resolve()
    library.parent.mkdir()
    library.write_bytes(system_libgcc.read_bytes() + b"\0dl_iterate_phdr\0")
    case = Run(CASE, *EXAMPLE, "--unwinder", "old gcc").cases[CASE]
    assert case["message"] == f"It met the unwinder {library}, which calls dl_iterate_phdr."
    assert "--unwinder 'old gcc'" in case["command"]


@pytest.mark.parametrize("profiler, folder, complaint", [
    ("sigprof-guarded", ".", "is no folder with a libgcc_s.so.1"),
    ("sigprof-guarded", "no-such-name", "ci/setup peers/libgcc-11"),
    ("sigprof-guarded", "a:b", "the loader cannot search"),
    ("bpftrace", "a:b", "launches no workload"),
])
def test_an_unwinder_that_would_not_be_used_is_refused(profiler, folder, complaint):
    Path("a:b").mkdir()
    Path("a:b/libgcc_s.so.1").touch()
    done = flametest("run", CASE, "--profiler", profiler, "--unwinder", folder, status=2)
    assert complaint in done.stderr
