"""flametest-record as a command. The suite itself tests the stacks that it finds."""
import json
import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from folded import samples_with, stacks
from support import RECORD, WORKLOADS, need_tool, run

pytestmark = pytest.mark.skipif(not RECORD.exists(), reason="flametest-record is not built")

CHAIN = WORKLOADS / "basics/one-thread"
CHAIN_FRAMES = "main;chain_top;chain_middle;chain_leaf"
OUTPUTS = ["-o", "p.folded", "--counters", "c.json"]
NOBODY = 65534


@pytest.fixture(params=["bpf", "perf-event"])
def backend(request):
    if request.param == "bpf":
        request.getfixturevalue("bpf")
    return ["--backend", request.param]


@pytest.fixture
def root():
    if os.geteuid() != 0:
        pytest.skip("this needs root")


def counters():
    return json.loads(Path("c.json").read_text())


@contextmanager
def started(*command, **options):
    with subprocess.Popen([str(word) for word in command], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def spinning(program=CHAIN, **options):
    return started(program, "--cpu-ms", 100000, **options)


@contextmanager
def recording(*arguments, **options):
    with started(RECORD, *OUTPUTS, *arguments, stderr=subprocess.PIPE, **options) as profiler:
        assert profiler.stderr.readline() == "flametest-record: ready\n"
        yield profiler


def stop(profiler):
    profiler.send_signal(signal.SIGINT)
    assert profiler.wait(60) == 0


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def let_run(process, cpu_seconds):
    def used():
        fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    goal = used() + cpu_seconds
    wait_until(lambda: used() >= goal)


def test_every_sample_is_in_one_counter_and_in_the_profile(backend):
    script = f"{CHAIN} --cpu-ms 50 & {WORKLOADS}/counters/no-mapping --cpu-ms 50"
    run(RECORD, *backend, *OUTPUTS, "--", "sh", "-c", script)
    total = counters()["global"]
    for process in counters()["processes"]:
        own = process["counters"]
        assert own["samples.taken"] == sum(own[name] for name in own if name.startswith("unwind."))
    assert {"one-thread", "no-mapping"} <= {process["comm"] for process in counters()["processes"]}
    assert sum(stacks().values()) == total["samples.taken"]
    assert samples_with("[unwind-error:no_mapping];") == total["unwind.no_mapping"] > 0
    assert samples_with("[unwind-error:") == total["samples.taken"] - total["unwind.complete"]


def test_no_error_frames_keeps_the_samples(bpf):
    run(RECORD, *OUTPUTS, "--no-error-frames", "--", WORKLOADS / "counters/no-mapping",
        "--cpu-ms", 50)
    assert counters()["global"]["unwind.no_mapping"] > 0
    assert sum(stacks().values()) == counters()["global"]["samples.taken"]
    assert samples_with("unwind-error") == 0


@pytest.mark.parametrize("command, status", [
    (["sh", "-c", "exit 42"], 42),
    (["sh", "-c", "kill -USR2 $$"], 128 + signal.SIGUSR2),
    (["sh", "-c", "test $0 = --version", "--version"], 0),
])
def test_exits_with_the_status_of_its_command(backend, command, status):
    run(RECORD, *backend, "--", *command, status=status)
    assert Path("profile.pb.gz").exists()


@pytest.mark.parametrize("command, status", [("./no-such-program", 127), ("./p.folded", 126)])
def test_a_command_that_cannot_run_leaves_the_old_profile(backend, command, status):
    Path("p.folded").write_text("main;old 1\n")
    assert "cannot run" in run(RECORD, *backend, *OUTPUTS, "--", command, status=status).stderr
    assert stacks() == {"main;old": 1}


def test_the_command_inherits_nothing_from_the_profiler(bpf):
    probe = ["sh", "-c", "ulimit -n; nice; ls /proc/self/fd; grep '^Sig[BI]' /proc/self/status"]
    assert run(RECORD, "--", *probe).stdout == run(*probe).stdout


@pytest.mark.parametrize("arguments, status, message", [
    ([], 2, "exactly one of"),
    (["-p", "1", "--", "true"], 2, "exactly one of"),
    (["-p", "12,x"], 2, "'x' is none"),
    (["-F", "0", "--", "true"], 2, "-F takes a rate"),
    (["--backend", "magic", "--", "true"], 2, "choose bpf or perf-event"),
    (["--backend", "perf-event", "-p", "4194304"], 1, "there is no process 4194304"),
    (["-o", "p", "--counters", "./p", "--", "true"], 2, "-o and --counters name the same file"),
    (["--status", "profile.pb.gz", "--", "true"], 2, "-o and --status name the same file"),
    (["--cgroup", "."], 1, "not a cgroup of version 2"),
    (["-o", "missing/p", "--", "touch", "ran"], 1, "cannot write missing/p"),
    (["--backend", "perf-event", "--status", "missing/s", "--", "touch", "ran"], 1, "missing/s"),
])
def test_refuses_before_it_runs_anything(arguments, status, message):
    assert message in run(RECORD, *arguments, status=status).stderr
    assert os.listdir() == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_the_command_does_not_outlive_it(bpf, number):
    # The tests themselves may run under nohup, whose ignored hangup a child inherits.
    with recording("--", "sh", "-c", "echo $$; exec sleep 1000", stdout=subprocess.PIPE,
                   preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as profiler:
        command = os.pidfd_open(int(profiler.stdout.readline()))
        profiler.send_signal(number)
        assert select.select([command], [], [], 60)[0]
        os.close(command)
        profiler.wait(60)
    assert Path("p.folded").exists() == (number != signal.SIGKILL)


def test_it_goes_on_after_a_hangup_under_nohup(backend):
    with spinning() as target, recording(
            *backend, "-p", target.pid,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as profiler:
        profiler.send_signal(signal.SIGHUP)
        let_run(target, 0.1)
        assert not Path("p.folded").exists()
        stop(profiler)


def test_outputs_may_share_a_device(backend):
    run(RECORD, *backend, "-o", "/dev/null", "--counters", "/dev/null", "--", "true")


def test_attaches_to_several_and_stops_when_they_are_gone(backend):
    with spinning() as first, spinning() as second:
        with recording(*backend, "-p", f"{first.pid},{second.pid}") as profiler:
            for target in first, second:
                let_run(target, 0.1)
                target.kill()
            assert profiler.wait(60) == 0
    assert {process["pid"] for process in counters()["processes"]} == {first.pid, second.pid}
    assert samples_with(CHAIN_FRAMES) > 0


def test_table_and_status_page_show_a_hostile_name_as_text(bpf):
    hostile = shutil.copy(CHAIN, "./<b>&\x1b[2J")
    with spinning(hostile) as target, recording("--status", "s.html", "-p", target.pid) as profiler:
        let_run(target, 0.1)
        profiler.send_signal(signal.SIGUSR1)
        assert "SAMPLES" in profiler.stderr.readline()
        assert re.fullmatch(rf" *{target.pid} +[1-9]\d* .*%  <b>&\\x1b\[2J\n",
                            profiler.stderr.readline())
        wait_until(lambda: re.search(r"Sampling: [1-9]", Path("s.html").read_text()))
        stop(profiler)
    page = Path("s.html").read_text()
    assert "Finished" in page and r"&lt;b&gt;&amp;\x1b[2J" in page and "<b>" not in page


def test_counts_the_samples_that_it_had_no_room_for(backend):
    with spinning() as target, recording(*backend, "-F", 4000, "-p", target.pid) as profiler:
        profiler.send_signal(signal.SIGSTOP)
        let_run(target, min(0.6 * os.cpu_count(), 15))
        profiler.send_signal(signal.SIGCONT)
        profiler.send_signal(signal.SIGUSR1)
        profiler.stderr.readline()
        let_run(target, 0.05)
        stop(profiler)
    assert counters()["global"]["samples.lost"] > 0
    assert sum(stacks().values()) == counters()["global"]["samples.taken"]


def test_counts_a_loss_that_no_sample_follows():
    if tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) < (6, 0):
        pytest.skip("older kernels tell of a loss only with the next record")
    with spinning() as target, recording("--backend", "perf-event", "-p", target.pid) as profiler:
        os.sched_setaffinity(target.pid, {min(os.sched_getaffinity(0))})
        profiler.send_signal(signal.SIGSTOP)
        let_run(target, 0.6)
        target.kill()
        target.wait()
        profiler.send_signal(signal.SIGCONT)
        assert profiler.wait(60) == 0
    totals = counters()["global"]
    assert totals["samples.lost"] > 0
    assert totals["samples.taken"] + totals["samples.lost"] > 500


def test_says_when_it_runs_out_of_descriptors(bpf):
    done = run("prlimit", "--nofile=256", RECORD, *OUTPUTS, "--",
               WORKLOADS / "mappings/many-mappings", "--cpu-ms", 50)
    assert done.stderr.count("raise `ulimit -Hn`") == 1


def test_the_table_of_many_processes_fits_a_screen_and_adds_up(bpf):
    loop = f"for i in $(seq 60); do {CHAIN} --cpu-ms 5 2>/dev/null; done"
    table = run(RECORD, *OUTPUTS, "--", "sh", "-c", loop).stderr
    assert len(table.splitlines()) < 40 and "other processes" in table
    rows = [int(count) for count in re.findall(r"(\d+) +[\d.]+%  ", table)]
    assert rows[:-1] == sorted(rows[:-1], reverse=True)
    assert sum(rows) == counters()["global"]["samples.taken"]


@pytest.fixture
def cgroup(root):
    mounts = run("findmnt", "-n", "-t", "cgroup2", "-o", "TARGET", status=None).stdout.split()
    if not mounts:
        pytest.skip("no cgroup of version 2 is mounted")
    folder = Path(tempfile.mkdtemp(prefix="flametest-test-", dir=mounts[0]))
    yield folder
    folder.rmdir()


def test_a_cgroup_is_sampled_and_a_decoy_is_not(bpf, cgroup):
    def join():
        (cgroup / "cgroup.procs").write_text("0")

    with spinning(preexec_fn=join) as early, spinning() as decoy, spinning() as moved:
        with recording("--cgroup", cgroup) as profiler:
            (cgroup / "cgroup.procs").write_text(str(moved.pid))
            run(WORKLOADS / "lifecycle/main-thread-exit", "--cpu-ms", 50, preexec_fn=join)
            for process in early, decoy, moved:
                let_run(process, 0.05)
            stop(profiler)
    whole = {process["pid"]: process["counters"]["unwind.complete"]
             for process in counters()["processes"]}
    assert whole[early.pid] > 0 and whole[moved.pid] > 0 and decoy.pid not in whole
    assert samples_with("MD5_Update") > 0


def test_works_inside_a_pid_namespace(root, backend):
    inside = ["unshare", "--pid", "--fork"]
    command = [RECORD, *backend, *OUTPUTS, "--", "sh", "-c", f"{CHAIN} --cpu-ms 50; true"]
    assert "--mount-proc" in run(*inside, *command, status=1).stderr
    run(*inside, "--mount-proc", *command)
    assert all(process["pid"] < 10 for process in counters()["processes"])
    assert samples_with(CHAIN_FRAMES) > 0


def test_without_privileges_it_says_what_to_do_and_that_works(root):
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, NOBODY, NOBODY)
        record, chain = shutil.copy(RECORD, folder), shutil.copy(CHAIN, folder)
        user = dict(user=NOBODY, group=NOBODY, extra_groups=[], cwd=folder)
        refusal = run(record, "--check", status=1, **user).stderr
        assert "CAP_BPF and CAP_PERFMON" in refusal and "--backend perf-event" in refusal

        record = [record, "--backend", "perf-event"]
        assert "no permission" in run(*record, "-p", os.getpid(), status=1, **user).stderr
        if int(Path("/proc/sys/kernel/perf_event_paranoid").read_text()) > 2:
            pytest.skip("this kernel keeps perf events from users")
        run(*record, *OUTPUTS, "--", chain, "--cpu-ms", 50, **user)
        assert samples_with(CHAIN_FRAMES, f"{folder}/p.folded") > 0


def test_go_pprof_reads_functions_lines_mappings_and_labels(bpf):
    need_tool("go")
    run(RECORD, "-F", 1000, "--counters", "c.json", "--", CHAIN, "--cpu-ms", 50)
    raw = run("go", "tool", "pprof", "-raw", "profile.pb.gz", timeout=600).stdout
    build_id = re.search(r"Build ID: (\w+)", run("readelf", "-n", CHAIN).stdout)[1]
    pid = counters()["processes"][0]["pid"]
    for expected in ["Period: 1000000", "samples/count cpu/nanoseconds", f"pid:[{pid}]",
                     f"tid:[{pid}]", "thread_name:[one-thread]", f"{CHAIN.resolve()} {build_id}"]:
        assert expected in raw
    assert re.search(r"chain_middle \S*one-thread\.c:[1-9]", raw)
    assert re.search(r"^Mappings\n1: \S+ \S*one-thread ", raw, re.MULTILINE)
