"""The harm cases bite: they tell the example profiler's remedies apart, and catch each mistake."""
import json
import os
from pathlib import Path

import pytest

from support import BUILD, ROOT, WORKLOADS, flametest, run

LIBRARIES = BUILD / "lib/flametest"
HARMED = "workload-survives"

# The example counts a timer's overruns, so it delivers any rate. A high one keeps the phases short.
FAST = ["--hz", 499]

# For each case, a check that fails under each remedy; None if the case passes.
VERDICTS = {
    "harm/dl-iterate-phdr": {"naive": HARMED, "blocklist": None, "guarded": None},
    "harm/dl-iterate-phdr-callback": {"naive": HARMED, "blocklist": HARMED, "guarded": None},
    "harm/backtrace-in-app": {"naive": HARMED, "blocklist": None, "guarded": HARMED},
    "statistics/time-in-libc": {"naive": None, "blocklist": "memcpy-time-shown", "guarded": None},
}

# What a remedy costs where it prevents the hang: the `should` check that it fails.
COSTS = {
    "naive": {},
    "blocklist": {"harm/dl-iterate-phdr": "loop-sampled-with-callers",
                  "harm/backtrace-in-app": "own-unwinding-sampled"},
    "guarded": {"harm/dl-iterate-phdr": "loop-sampled-with-callers",
                "harm/dl-iterate-phdr-callback": "callback-sampled"},
}


def judged_cases(*arguments, status=1):
    flametest("run", *arguments, *FAST, "--out", "out", status=status)
    return {case["id"]: case for case in json.loads(Path("out/results.json").read_text())["cases"]}


def failed_checks(case):
    return {check["name"] for check in case["checks"] if check["result"] == "fail"}


@pytest.mark.parametrize("remedy", COSTS)
def test_the_remedies_are_told_apart(remedy):
    cases = judged_cases(*VERDICTS, "--profiler", f"sigprof-{remedy}", "--jobs", len(VERDICTS))
    for name, by_remedy in VERDICTS.items():
        check = by_remedy[remedy]
        assert cases[name]["result"] == ("fail" if check else "pass"), cases[name]
        assert not check or check in failed_checks(cases[name])
    for name, check in COSTS[remedy].items():
        assert failed_checks(cases[name]) == {check}


@pytest.fixture(scope="module")
def careless_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("careless") / "libcareless.so"
    run("gcc", "-O2", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC",
        "-o", library, ROOT / "ci/tests/careless_profiler.c")
    return library


@pytest.mark.parametrize("mistake, check, names", [
    ("allocate", HARMED, ["harm/malloc-deadlock", "harm/fork-livelock"]),
    ("change-rounding", "floating-point-unchanged", ["harm/registers-kept"]),
    ("clobber-errno", "errno-unchanged", ["harm/errno-clobber"]),
    ("descriptor-a-thread", HARMED, ["lifecycle/many-threads"]),
    ("drop-sa-onstack", "faults-on-alternate-stack", ["harm/own-fault-handlers"]),
    ("follow-frame-pointer", HARMED, ["harm/garbage-rbp"]),
    ("helper-process", "no-foreign-children", ["harm/waits-for-any-child"]),
    ("helper-thread", HARMED, ["harm/waits-for-signals"]),
    ("hold-lock", HARMED, ["harm/fork-lock-held"]),
    ("ignore-sigpipe", "broken-pipe-is-fatal", ["harm/fatal-signals"]),
    ("keep-descriptor", "own-files-untouched", ["harm/close-all-fds"]),
    ("leave-timer-running", HARMED, ["harm/exec-sigprof"]),
    ("refuse-timer", HARMED, ["harm/own-sigprof"]),
    ("restore-default-action", HARMED, ["harm/late-exit-handler"]),
    ("signal-all-threads", "read-not-interrupted", ["harm/eintr"]),
])
def test_a_careless_profiler_is_caught(mistake, check, names, careless_library):
    adapter = {
        "name": "careless",
        "launch": ["env", f"MISTAKE={mistake}", "SIGPROF_HZ={hz}", "SIGPROF_OUTPUT={profile}",
                   f"LD_LIBRARY_PATH={careless_library.parent}:{LIBRARIES}",
                   "LD_PRELOAD=libcareless.so libsigprof-naive.so", "{command}"],
        "profiles": "{profile}.*",
    }
    Path("careless.yaml").write_text(json.dumps(adapter))
    cases = judged_cases(*names, "--profiler", "careless.yaml")
    if all(cases[name]["result"] == "skip" for name in names):
        pytest.skip("this machine cannot host the case")
    for name in names:
        assert check in failed_checks(cases[name]), cases[name]


def test_a_profiler_that_puts_fork_in_place_of_vfork_is_not_blamed():
    Path("vfork.c").write_text("#include <unistd.h>\npid_t vfork(void) { return fork(); }\n")
    run("gcc", "-shared", "-fPIC", "-o", "libvfork.so", "vfork.c")
    cases = judged_cases("lifecycle/vfork-parent", "--launch",
                         f"env SIGPROF_HZ={{hz}} SIGPROF_OUTPUT={{profile}} "
                         f"LD_PRELOAD={Path.cwd()}/libvfork.so:{LIBRARIES}/libsigprof-guarded.so "
                         "{command}", status=3)  # nothing was judged
    assert cases["lifecycle/vfork-parent"]["result"] == "skip"
    assert "vfork is an ordinary fork" in cases["lifecycle/vfork-parent"]["message"]


def run_preloaded(*command, **settings):
    environment = {**os.environ, "LD_LIBRARY_PATH": str(LIBRARIES),
                   "LD_PRELOAD": "libsigprof-guarded.so", **settings}
    return run(*command, env=environment)


def test_the_example_works_by_hand():
    run_preloaded(WORKLOADS / "basics/one-thread", "--cpu-ms", 100)
    [profile] = Path().glob("sigprof.*")
    assert "main;chain_top;chain_middle;chain_leaf " in flametest("show", profile).stdout


def test_a_bad_rate_is_refused_and_the_program_runs():
    done = run_preloaded("echo", "alive", SIGPROF_HZ="fast")
    assert done.stdout == "alive\n" and "SIGPROF_HZ" in done.stderr
