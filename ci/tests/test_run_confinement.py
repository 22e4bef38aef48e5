"""What a profiler in system mode can reach, and what confined runs share with the machine."""
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from runs import CONTROL, READY, RECORD_COMMAND, Run, write_adapter
from support import FLAMETEST, flametest, need_tool

pytestmark = pytest.mark.usefixtures("namespaces")

# It notes where it is, and samples nothing.
LOOK = "readlink /proc/self/ns/pid /proc/self/ns/net /proc/self/ns/mnt >seen"
SYSTEM = ["--system", f"sh -c '{LOOK}'", "--ready", READY]


def shared_namespaces():
    seen = Path("seen").read_text().split()
    return {name for name in ("pid", "net", "mnt") if os.readlink(f"/proc/self/ns/{name}") in seen}


def looking_adapter(**keys):
    return write_adapter(**{"system": ["sh", "-c", LOOK], "ready": {"output": READY}, **keys})


@pytest.mark.parametrize("command", [["run", CONTROL], ["hunt", "--programs", "1"]])
def test_a_system_command_is_confined_unless_the_user_says_otherwise(command):
    flametest(*command, *SYSTEM, status=3)
    assert shared_namespaces() == set()
    flametest(*command, *SYSTEM, "--whole-machine", status=3)
    assert shared_namespaces() == {"pid", "net", "mnt"}


@pytest.mark.parametrize("keys, shared", [
    ({}, set()), ({"confine": "nothing"}, set()), ({"confine": "network"}, set()),
    ({"launch": ["false", "{command}"]}, set()),
    ({"system": ["sh", "-c", LOOK, "{cgroup}"]}, set()),
    ({"system": ["sh", "-c", LOOK, "{cgroup}"], "confine": "network"}, {"pid"})])
def test_an_adapter_gets_less_only_if_it_says_so_and_takes_a_cgroup(keys, shared):
    flametest("doctor", "--profiler", looking_adapter(**keys), status=3)
    assert shared_namespaces() == shared


def test_where_nothing_can_be_confined_only_system_mode_is_refused():
    adapter = looking_adapter(launch=["sh", "-c", f"exec {RECORD_COMMAND} -- {{command}}"])

    def run(*options):
        return subprocess.run(["setpriv", "--bounding-set=-sys_admin", FLAMETEST, "run", CONTROL,
                               *options], capture_output=True, text=True)
    for done in (run(*SYSTEM), run("--profiler", adapter, "--mode", "system")):
        assert done.returncode == 3 and "--whole-machine" in done.stdout
    assert not Path("seen").exists()
    assert run("--profiler", adapter).returncode == 0


@pytest.mark.parametrize("pid", [0, 4000000])
def test_a_profiler_that_sees_past_its_namespace_ends_the_run(pid):
    Path("samples").write_text(
        f"secret {pid}/{pid} 1.000000: 1000000 cpu-clock:\n\t1100 private (/bin/secret)\n\n" * 50)
    run = Run(CONTROL, "--system",
              "sh -c 'cp samples {profile}; cp samples {dir}/.raw; echo up; exec sleep 100'",
              "--ready", "up", status=3)
    assert "sees past the pid namespace" in run.cases[CONTROL]["message"]
    assert not [path for path in Path("out").rglob("*")
                if path.is_file() and b"/bin/secret" in path.read_bytes()]


def test_confined_runs_have_their_own_perf_maps_and_share_the_rest_of_tmp():
    need_tool("node")
    launch = ["sh", "-c", f"ls /tmp >>{{here}}/listing; exec {RECORD_COMMAND} -- {{command}}"]
    # Our own pid is one whose map no other process has.
    bystander = Path(f"/tmp/perf-{os.getpid()}.map")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, ThreadPoolExecutor() as pool:
        adapter = write_adapter(
            f"{folder}/adapter.yaml", launch=launch, confine="namespaces", runtimes=["node"],
            lacks=["kernel-frames"],
            environment={"NODE_OPTIONS": "--perf-basic-prof --interpreted-frames-native-stack"})
        bystander.write_text("1000 10 mine\n")
        try:
            list(pool.map(lambda out: flametest("run", "node/control", "--profiler", adapter,
                                                "--out", f"{folder}/{out}"), "ab"))
        finally:
            bystander.unlink()
        listing = Path(folder, "listing").read_text().split()
        assert Path(folder).name in listing and bystander.name not in listing
        assert Path(folder, "a/cases/node/control/profile").exists()


def test_a_confined_run_finds_its_files_on_another_mount():
    Path("mount").mkdir()
    adapter = write_adapter(launch=["sh", "-c", f"exec {RECORD_COMMAND} -- {{command}}"],
                            confine="namespaces")
    prefix = Path(FLAMETEST).resolve().parents[2]
    command = Path("mount", Path(FLAMETEST).resolve().relative_to(prefix))
    subprocess.run(["unshare", "-m", "sh", "-ec", 'mount --rbind "$0" mount; exec "$@"', prefix,
                    command, "run", CONTROL, "--profiler", adapter], check=True)
