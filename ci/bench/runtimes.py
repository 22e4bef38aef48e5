"""The share of whole stacks in Go, Node, Java and Chromium, under flametest-record and perf."""
import shutil
import tempfile
from pathlib import Path
from typing import Iterator

from .measure import Figure, percent_whole
from .profilers import PERF_SCRIPT, ROOTS, Command, output_of, whole_under_reference

HZ = 997
SOURCES = Path(__file__).resolve().with_name("programs")
NO_NETWORK = ["unshare", "--net"]
PROGRAMS: dict[str, Command] = {
    "stripped Go": ["./records"],
    "node": ["node", "--perf-basic-prof", "--interpreted-frames-native-stack", "records.js"],
    "java": ["java", "-XX:+PreserveFramePointer", "Records"],
    "chromium": [*NO_NETWORK, "chromium", "--headless", "--no-sandbox", "--disable-gpu",
                 "--user-data-dir=browser", "--dump-dom", "page.html"],
}
# Frame pointers end at the first frame of the C library, which has none.
ROOTS_FOR_PERF = ROOTS | {"__libc_start_call_main", "runtime.goexit.abi0", "runtime.mstart.abi0",
                          "runtime.mcall", "runtime.rt0_go.abi0"}


def prepare(folder: Path) -> None:
    shutil.copytree(SOURCES, folder, dirs_exist_ok=True)
    output_of(["go", "build", "-o", "records.whole", "records.go"], folder)
    output_of(["javac", "Records.java"], folder)
    (folder / "page.html").write_text(
        "<body><script src=records.js></script><script>for (let i = 0; i < 20000; i++) {"
        "document.body.append(document.createElement('p'), 'line ' + i);"
        "if (i % 500 == 0) document.body.offsetHeight; }</script>")


def percent_whole_under_perf(command: Command, folder: Path) -> float:
    """By frame pointers, which these programs have and their unwind tables do not cover."""
    output_of(["perf", "record", "--quiet", "--no-bpf-event", "--no-buildid", "-g", "-o",
               "perf.data", "-e", "cpu-clock", "-F", str(HZ), "--", *command], folder)
    shutil.copy(folder / "records.whole", folder / "records")  # only to tell a root by its name
    script = output_of([*PERF_SCRIPT, "-F", "tid,ip,sym"], folder)
    samples = [text.replace("@", " ").split() for text in script.split("\n\n") if text.strip()]
    return 100 * sum(not ROOTS_FOR_PERF.isdisjoint(words) for words in samples) / len(samples)


def benchmark(build: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        prepare(folder)
        for name, command in PROGRAMS.items():
            output_of(["strip", "-o", "records", "records.whole"], folder)
            ours = whole_under_reference(build, HZ, command, folder)
            perfs = percent_whole_under_perf(command, folder)
            yield percent_whole(f"{name} (perf: {perfs:.1f}%)", ours,
                                perfs if name == "chromium" else 99)
