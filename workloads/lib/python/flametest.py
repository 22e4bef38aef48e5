"""What a Python workload needs: options, gates, timed phases, threads, children and the truth.

    with flametest.Case() as case:
        case.gate()
        for rounds in case.phase("hashing"):
            hash_something(rounds)
"""
import argparse
import contextlib
import itertools
import json
import os
import shutil
import socket
import sys
import tempfile
import threading
import time
import traceback
from types import FunctionType, TracebackType
from typing import TYPE_CHECKING, Any, Callable, Iterator, NoReturn, Optional

if TYPE_CHECKING:
    import ctypes

EXIT_CODES = {"ok": 0, "harmed": 1, "skip": 77, "broken": 99}
CLOCK_READ_INTERVAL_NS = 40_000_000
MAX_GROWTH = 32

# The builder's launcher sets these.
case_id = "unnamed/case"
program = sys.argv[0]
chosen_version: Optional[str] = None  # the sys.version of FT_PYTHON


class Ending(Exception):
    """Ends the case early, from any thread or child."""
    status = "broken"


class Skip(Ending):
    """This machine cannot host the case."""
    status = "skip"


class Harmed(Ending):
    """The profiler damaged the program."""
    status = "harmed"


def prove(condition: object, reason: str) -> None:
    """The proof of a corner case: without it the case is broken."""
    if not condition:
        raise Ending(reason)


def part(name: str) -> str:
    """The path of one of the workload's `part` files."""
    return f"{program}+{name}"


def native_library(name: str, keep_gil: bool = True) -> "ctypes.CDLL":
    import ctypes  # a static interpreter has none
    return (ctypes.PyDLL if keep_gil else ctypes.CDLL)(part(name))


def altered(function: Callable[..., Any], **fields: Any) -> FunctionType:
    """A copy with other fields in its code. `co_name` sets the qualified name too."""
    if "co_name" in fields and sys.version_info >= (3, 11):
        fields["co_qualname"] = fields["co_name"]
    return FunctionType(function.__code__.replace(**fields), function.__globals__)


def _whole_number(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ValueError(text)
        return int(text)
    return whole_number


def _parse_options(words: Optional[list[str]]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=program, allow_abbrev=False,
                                     description=f"The workload of flametest's case\n{case_id}.",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, least, default in (("cpu-ms", 1, 500), ("warmup-ms", 0, 0), ("hz", 1, 997),
                                 ("seed", 0, 1)):
        parser.add_argument(f"--{name}", type=_whole_number(least), default=default, metavar="N")
    for name in ("truth", "scratch", "gate-out", "gate-in", "progress"):
        parser.add_argument(f"--{name}", metavar="PATH")
    parser.add_argument("--wait", action="store_true", help="wait for Enter at each gate")
    parser.add_argument("--role", default="main", help=argparse.SUPPRESS)
    return parser.parse_args(words)


def _cpu_ns_of(pid: int) -> int:
    """Python has no clock_getcpuclockid, which gives this clock."""
    try:
        return time.clock_gettime_ns(~pid << 3 | 2)
    except OSError:  # it has been reaped
        return 0


def _now() -> dict[str, int]:
    return {"real_ns": time.time_ns(), "monotonic_ns": time.monotonic_ns()}


def _blank_truth() -> dict[str, Any]:
    return {"version": 1, "case": case_id, "status": "ok", "reason": "", "processes": [],
            "tids": [], "warmup_ns": 0, "phases": [], "facts": {}, "times": {}}


class Case:
    """One run of the workload. Leaving its `with` block writes the truth, and exits."""

    def __init__(self, words: Optional[list[str]] = None) -> None:
        """`words` are the options that `child` gave, if they are not on the command line."""
        self.options = options = _parse_options(words)
        self.role: str = options.role
        self._truth = _blank_truth() | {"seed": options.seed}
        self._truth["runtime_version"] = ".".join(map(str, sys.version_info[:3]))
        self._truth["processes"].append({"role": self.role, "pid": os.getpid()})
        self._started_ns = time.monotonic_ns()
        self._lock = threading.Lock()
        self._steps = itertools.count(1)
        self._progress = os.open(options.progress or os.devnull, os.O_WRONLY | os.O_CREAT, 0o600)
        self._folder: Optional[str] = None
        self._staying: dict[int, socket.socket] = {}

    def __enter__(self) -> "Case":
        if chosen_version and chosen_version != sys.version:
            self.__exit__(Ending, Ending(
                f"FT_PYTHON is {chosen_version}, but the launch command started {sys.executable}, "
                f"which is {sys.version}; start {{interpreter}} in its place"), None)
        return self

    def __exit__(self, kind: Optional[type[BaseException]], error: Optional[BaseException],
                 trace: Optional[TracebackType]) -> None:
        if error and not isinstance(error, Exception):
            return
        self._note_ending(error)
        self._truth["times"]["finished"] = _now()
        children = os.times().children_user + os.times().children_system
        staying_ns = sum(map(_cpu_ns_of, self._staying))
        self._truth["lifetime"] = {
            "cpu_ns": time.process_time_ns() + int(children * 1e9) + staying_ns,
            "wall_ns": time.monotonic_ns() - self._started_ns}
        status = self._truth["status"]
        if self.options.truth:
            self._write_truth(self.options.truth)
        if status == "ok":
            self._pass_gate("end")
        for pid, link in self._staying.items():
            link.close()
            os.waitpid(pid, 0)
        if self._folder and not self.options.scratch:
            shutil.rmtree(self._folder)
        if self.role == "main":
            print(": ".join(filter(None, [case_id, status, self._truth["reason"]])),
                  file=sys.stderr)
        sys.exit(EXIT_CODES[status])

    def gate(self) -> None:
        """Waits until the profiler is attached, then warms up. Call it before the first phase."""
        self._pass_gate("attach")
        self._truth["times"]["attached"] = _now()
        self.ft_warm_up()

    def phase(self, name: str, share: float = 1) -> Iterator[int]:
        """Yields how many rounds to do next, until this thread has used a phase's CPU time."""
        prove("attached" in self._truth["times"], f"the phase '{name}' ran before the gate")
        self._truth["times"].setdefault("work_began", _now())
        wall_started_ns, started_ns = time.monotonic_ns(), time.thread_time_ns()
        yield from self._pace(share * self.options.cpu_ms * 1e6)
        self._merge({"phases": [{"name": name, "cpu_ns": time.thread_time_ns() - started_ns,
                                 "wall_ns": time.monotonic_ns() - wall_started_ns}],
                     "tids": [threading.get_native_id()]})

    def checkpoint(self, done: int) -> None:
        """Waits while the harness reads the profiler's memory, after `done` things have gone."""
        self._pass_gate("checkpoint", done)

    def fact(self, name: str, amount: int) -> None:
        self._merge({"facts": {name: amount}})

    def progress(self) -> None:
        """Tells the harness that the case is not hung. Phases do so by themselves."""
        os.pwrite(self._progress, next(self._steps).to_bytes(4, "little"), 0)

    def scratch(self, name: str) -> str:
        """A path in the case's own folder, which is removed at the end."""
        if not self._folder:
            self._folder = self.options.scratch or tempfile.mkdtemp(prefix="flametest-")
            os.makedirs(self._folder, exist_ok=True)
        return os.path.join(self._folder, name)

    def leftover(self, path: str) -> None:
        """Has the harness remove a file outside the case's folder, once the profile is read."""
        os.symlink(path, self.scratch(f"leftover-{next(self._steps)}"))

    def in_threads(self, *works: Callable[[], None]) -> None:
        """Runs each in a thread of its own, all at once, and waits for them."""
        with self.beside(*works):
            pass

    @contextlib.contextmanager
    def beside(self, *works: Callable[[], None]) -> Iterator[None]:
        """Runs each in a thread of its own during the `with` block, whose end waits for them."""
        errors: list[Exception] = []

        def run(work: Callable[[], None]) -> None:
            try:
                work()
            except Exception as error:
                errors.append(error)

        threads = [threading.Thread(target=run, args=[work], daemon=True) for work in works]
        for thread in threads:
            thread.start()
        yield
        for thread in threads:
            thread.join()
        if errors:
            raise errors[0]

    @contextlib.contextmanager
    def child(self, role: str) -> Iterator[list[str]]:
        """Gives the options for a new interpreter that the `with` block starts and waits for. That
        makes a Case of them, which has this `role` and no gates, and whose truth joins ours."""
        truth = self.scratch(f"{role}-{next(self._steps)}.json")
        yield [*self._options_of_child(truth), f"--role={role}",
               f"--progress={self.options.progress or os.devnull}"]
        if not os.path.exists(truth):
            raise Harmed(f"the process '{role}' did not run to its end")
        with open(truth, encoding="utf-8") as file:
            self._merge(json.load(file))

    def in_child(self, role: str, work: Callable[[], None], then: Optional[str] = None,
                 stays: bool = False) -> None:
        """Forks, and waits until the child has done its work. The child then exits, or `stays`
        until the profiler has stopped, or execs the workload whose path is `then`. If that is
        this `program`, its Case has the child's `role`."""
        truths = [self.scratch(f"{role}-{next(self._steps)}.json") for _ in range(2 if then else 1)]
        ours, theirs = socket.socketpair()
        pid = os.fork()
        if pid == 0:
            for link in [ours, *self._staying.values()]:
                link.close()
            self.role = role
            self._be_child(work, then, truths, theirs if stays else None)
        theirs.close()
        self._merge({"processes": [{"role": role, "pid": pid}]})
        if ours.recv(1):
            self._staying[pid], status = ours, 0
        else:
            ours.close()
            status = self._wait_for(pid)
        for path in filter(os.path.exists, truths):
            with open(path, encoding="utf-8") as file:
                self._merge(json.load(file) | {"processes": []})
        if status != 0 and self._truth["status"] == "ok":
            raise Harmed(f"a child ended with status {status}")

    def ft_warm_up(self) -> None:
        """Unjudged work. The judge knows its samples by this function's name."""
        started_ns = time.thread_time_ns()
        for rounds in self._pace(self.options.warmup_ms * 1e6):
            for _ in range(rounds * 50):
                pass
        if self.options.warmup_ms:
            self._merge({"warmup_ns": time.thread_time_ns() - started_ns})

    def _be_child(self, work: Callable[[], None], then: Optional[str],
                  truths: list[str], parent: Optional[socket.socket]) -> NoReturn:
        self._truth = _blank_truth() | {"times": self._truth["times"]}
        try:
            self.ft_warm_up()
            work()
        except Exception as error:
            self._note_ending(error)
        self._write_truth(truths[0])
        if then and self._truth["status"] == "ok":
            role = [f"--role={self.role}"] if then == program else []
            os.execv(then, [then, *self._options_of_child(truths[1]), *role])
        if parent:
            parent.send(b"!")
            parent.recv(1)
        os._exit(0)

    def _options_of_child(self, truth: str) -> list[str]:
        options = self.options
        return [f"--cpu-ms={options.cpu_ms}", f"--warmup-ms={options.warmup_ms}",
                f"--hz={options.hz}", f"--truth={truth}"]

    # The program that a child has exec'd cannot report progress itself.
    def _wait_for(self, pid: int) -> int:
        done = threading.Event()

        def report_progress() -> None:
            while not done.wait(0.5):
                self.progress()

        threading.Thread(target=report_progress, daemon=True).start()
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        done.set()
        return status

    def _pace(self, budget_ns: float) -> Iterator[int]:
        rounds, started_ns = 1, time.thread_time_ns()
        now_ns = started_ns
        while now_ns - started_ns < budget_ns:
            yield rounds
            self.progress()
            last_ns, now_ns = now_ns, time.thread_time_ns()
            step_ns = min(1.01 * budget_ns - (now_ns - started_ns), CLOCK_READ_INTERVAL_NS)
            rounds = 1 + int(rounds * min(step_ns / max(now_ns - last_ns, 1), MAX_GROWTH))

    def _merge(self, other: dict[str, Any]) -> None:
        with self._lock:
            truth = self._truth
            truth["processes"] += other.get("processes", [])
            truth["tids"] = sorted({*truth["tids"], *other.get("tids", [])})[:64]
            truth["warmup_ns"] += other.get("warmup_ns", 0)
            for name, amount in other.get("facts", {}).items():
                if not name.startswith("ft-"):
                    truth["facts"][name] = truth["facts"].get(name, 0) + amount
            for phase in other.get("phases", []):
                own = [entry for entry in truth["phases"] if entry["name"] == phase["name"]]
                if own:
                    own[0]["cpu_ns"] += phase["cpu_ns"]
                    if "wall_ns" in own[0] and "wall_ns" in phase:
                        own[0]["wall_ns"] += phase["wall_ns"]
                    else:
                        own[0].pop("wall_ns", None)
                else:
                    truth["phases"].append(phase)
                truth["times"].setdefault("work_began", other.get("times", {}).get("work_began"))
                truth["times"]["work_ended"] = _now()
            if truth["status"] == "ok" and "status" in other:
                truth.update(status=other["status"], reason=other["reason"])

    def _note_ending(self, error: Optional[BaseException]) -> None:
        if isinstance(error, Ending):
            self._merge({"status": error.status, "reason": str(error)})
        elif error:
            traceback.print_exception(type(error), error, error.__traceback__)
            self._merge({"status": "broken", "reason": repr(error)})

    def _write_truth(self, path: str) -> None:
        has_times = "work_ended" in self._truth["times"]
        with open(path, "w", encoding="utf-8") as file:
            json.dump({key: value for key, value in self._truth.items()
                       if key != "times" or has_times}, file)

    def _pass_gate(self, name: str, number: Optional[int] = None) -> None:
        if self.options.gate_out:
            with open(self.options.gate_out, "w", encoding="ascii") as out:
                out.write(f"{name} {os.getpid() if number is None else number}\n")
        if self.options.gate_in:
            with open(self.options.gate_in, "rb", buffering=0) as answers:
                prove(answers.read(1), f"nobody is left to open the gate '{name}'")
        if self.options.wait and number is None:
            if name == "attach":
                print(os.getpid(), flush=True)
            print("Attach the profiler to that pid, then press Enter." if name == "attach" else
                  "The work is done. Stop the profiler, then press Enter.", file=sys.stderr)
            sys.stdin.readline()
        self.progress()
