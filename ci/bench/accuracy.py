"""The share of whole stacks in Debian's own programs, under flametest-record and under perf."""
import random
import tempfile
from pathlib import Path
from typing import Iterator

from .measure import Figure, percent_whole
from .profilers import PERF_SCRIPT, ROOTS, Command, output_of, under_perf, whole_under_reference

HZ = 997
PERF_RUNS = 3  # in some runs it cannot unwind through the C library at all
PROGRAMS: dict[str, Command] = {
    "openssl": ["/usr/bin/openssl", "speed", "-seconds", "1", "sha256"],
    "xz": ["/usr/bin/xz", "--keep", "--force", "words"],
    "python3": ["/usr/bin/python3", "-c", "import json, re\n"
                "for line in open('words'):\n"
                "    json.loads(json.dumps(sorted(re.findall(r'\\w+', line * 8))))"],
    "sqlite3": ["/usr/bin/sqlite3", ":memory:",
                "CREATE TABLE t AS SELECT value, hex(value * 7919 % 100003) AS h "
                "FROM generate_series(1, 1500000); CREATE INDEX i ON t(h); "
                "SELECT count(DISTINCT h) FROM t"],
    "gcc": ["/usr/bin/gcc", "-O2", "-c", "functions.c"],
}


def write_inputs(folder: Path) -> None:
    draw = random.Random(1)
    words = [f"{draw.getrandbits(24):x}" for _ in range(20000)]
    (folder / "words").write_text(
        "".join(" ".join(draw.choices(words, k=10)) + "\n" for _ in range(60000)))
    (folder / "functions.c").write_text("".join(
        f"int f{n}(int *v, int n) {{ int s = 0; for (int i = 0; i < n; i++) "
        f"for (int j = 0; j < {n % 9 + 2}; j++) s += v[i] % {n + 3} ? v[j] : i; return s; }}\n"
        for n in range(500)))


def percent_whole_under_perf(command: Command, folder: Path) -> float:
    output_of(under_perf(HZ, command), folder)
    script = output_of([*PERF_SCRIPT, "--max-stack", "4096", "-F", "tid,ip,sym"],
                       folder)
    samples = [text.replace("@", " ").split() for text in script.split("\n\n") if text.strip()]
    return 100 * sum(not ROOTS.isdisjoint(words) for words in samples) / len(samples)


def benchmark(build: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_inputs(folder)
        for name, command in PROGRAMS.items():
            ours = whole_under_reference(build, HZ, command, folder)
            perfs = [percent_whole_under_perf(command, folder) for _ in range(PERF_RUNS)]
            yield percent_whole(f"`{name}` (perf: {min(perfs):.1f}% to {max(perfs):.1f}%)", ours)
