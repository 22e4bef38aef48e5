"""One small profile in every format and version that flametest reads, for tests and as the
seeds of fuzzing. Run as a program, it writes them to the given folder."""
import gzip
import json
import struct
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))
from ci.messages import message  # noqa: E402

FOLDED = "main;work 2\nmain;work;leaf 3\n"
STACKS = [([3, 2, 1], 3), ([2, 1], 2)]  # the leaf first; numbers of NAMES and of locations
NAMES = ["", "main", "work", "leaf"]
STRINGS = NAMES + ["samples", "count", "cpu", "nanoseconds", "/no/app", "thread.id", "thread.name"]
SAMPLES, COUNT, CPU, NANOSECONDS, APP, THREAD_ID, THREAD_NAME = range(4, len(STRINGS))


def zstd_stored(data):
    """A zstd frame of one block that is not compressed."""
    return (b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data))
            + struct.pack("<I", len(data) << 3 | 1)[:3] + data)


def pprof(column=("samples", "count"), scale=1, period=10**6):
    """Its ids are sparse, as some writers' are."""
    return message(
        (1, message((1, len(STRINGS)), (2, len(STRINGS) + 1))),
        *((2, message((1, [100 * i for i in stack]), (2, [count * scale]),
                      (3, message((1, THREAD_ID), (3, 43))))) for stack, count in STACKS),
        (3, message((1, 7), (2, 0x1000), (3, 0x2000), (5, APP))),
        *((4, message((1, 100 * i), (2, 7), (3, 0x1000 + i), (4, message((1, 9 * i)))))
          for i in (1, 2, 3)),
        *((5, message((1, 9 * i), (2, i))) for i in (1, 2, 3)),
        (11, message((1, CPU), (2, NANOSECONDS))), (12, period),
        *((6, text) for text in STRINGS + list(column)))


def otlp(fields, packed=True, sample_type=SAMPLES, attributes=(1, 2), timed=False, counts=(3, 2)):
    """`fields` are the numbers that values and attributes have in a sample of that version."""
    def repeated(number, items):
        return [(number, list(items))] if packed else [(number, item) for item in items]

    def sample(index, count):
        values = [(5, bytes(8 * count))] if timed else repeated(fields[0], [count])
        return message((1, index), *repeated(fields[1], attributes), *values)

    profile = message((1, message((1, sample_type), (2, COUNT))),
                      *((2, sample(i + 1, count)) for i, count in enumerate(counts)),
                      (5, message((1, CPU), (2, NANOSECONDS))), (6, 10**6))
    resource = message((1, message((1, "process.pid"), (2, message((3, 42))))))
    dictionary = message(
        *((table, b"") for table in (1, 2, 3, 4, 6, 7)), (1, message((4, APP))),
        *((2, message((1, 1), (2, 0x1000 + i), (3, message((1, i))))) for i in (1, 2, 3)),
        *((3, message((1, i))) for i in (1, 2, 3)), *((5, text) for text in STRINGS),
        (6, message((1, THREAD_ID), (2, message((3, 43))))),
        (6, message((1, THREAD_NAME), (2, message((1, "app"))))),
        (6, message((1, APP), (2, message((2, 1))))),
        *((7, message((1, stack))) for stack, _ in STACKS))
    return message((1, message((1, resource), (2, message((2, profile))))), (2, dictionary))


OTLP_1_8, OTLP_1_10 = (2, 3), (4, 2)


def otlp_json(samples="samples", lines="lines"):
    return json.dumps({
        "resourceProfiles": [{"scopeProfiles": [{"profiles": [{
            "sampleType": {"typeStrindex": SAMPLES, "unitStrindex": COUNT},
            samples: [{"stackIndex": 1, "timestampsUnixNano": ["1", "2", "3"], "linkIndex": 0},
                      {"stackIndex": 2, "values": ["1", 1]}]}]}]}],
        "dictionary": {
            "stringTable": STRINGS,
            "functionTable": [{"nameStrindex": i} for i in range(4)],
            "locationTable": [{"address": str(i), lines: [{"functionIndex": i}]} for i in range(4)],
            "stackTable": [{}] + [{"locationIndices": stack} for stack, _ in STACKS]}}).encode()


def with_length(data):
    return struct.pack(">I", len(data)) + data


def firefox(version, names=NAMES[1:]):
    tables = {
        "stringArray": names, "funcTable": {"name": [0, 1, 2], "resource": [0, 0, 0]},
        "frameTable": {"func": [0, 1, 2], "address": [1, 2, 3]}, "resourceTable": {"lib": [0]},
        "stackTable": {"frame": [0, 1, 2], "prefix": [None, 0, 1]}}
    if version >= 66:
        tables["stackTable"] = {"frame": [0, 1, 2], "prefixOffset": [0, 1, 1]}
    if version >= 70:
        tables["frameTable"]["lib"] = [0, 0, -1]
        tables["resourceTable"] = {}
    moved = list(tables) if version >= 60 else ["stringArray"] if version >= 56 else []
    shared = {name: tables.pop(name) for name in moved}
    thread = {"name": "app", "pid": "42.1" if version >= 47 else 42, "tid": 43, **tables,
              "samples": {"stack": [2, 1, 1], "weight": [3, 1, 1], "threadCPUDelta": [3, 1, 1]}}
    return json.dumps({"meta": {"preprocessedProfileVersion": version, "interval": 1},
                       "libs": [{"name": "app", "debugName": "app", "codeId": "ab12"}],
                       "shared": shared, "threads": [thread]}).encode()


FIREFOX_UNNAMED = firefox(49, ["0x1", "0x2", "0x3"])
SIDECAR = json.dumps({"string_table": NAMES, "data": [{
    "debug_name": "app", "code_id": "ab12", "known_addresses": [[1, 0], [2, 1], [3, 2]],
    "symbol_table": [{"symbol": 1}, {"symbol": 0, "frames": [{"function": 2, "line": 5}]},
                     {"symbol": 3}]}]}).encode()


def gperftools(word="<Q"):
    """It has no names, so it shows as GPERFTOOLS_FOLDED."""
    words = [0, 3, 0, 1000, 0]
    for stack, count in STACKS:
        words += [count, len(stack)] + [0x1000 + i for i in stack]
    return (b"".join(struct.pack(word, value) for value in words + [0, 1, 0])
            + b"00001000-00002000 r-xp 00000000 08:01 12    /no/app\n")


GPERFTOOLS_FOLDED = "app+0x1;app+0x2 2\napp+0x1;app+0x2;app+0x3 3\n"


def perf_script(header, frame="\t{address:16x} {name}+0x1f (/no/app)\n"):
    return "".join(
        (header + "\n" + "".join(frame.format(address=i, name=NAMES[i]) for i in stack) + "\n")
        * count for stack, count in STACKS).encode()


def bpftrace(keys, frame):
    return ("Attaching 1 probe...\n\n\n" + "".join(
        f"@[{keys}\n" + "".join(frame.format(name=NAMES[i]) for i in stack) + f"]: {count}\n"
        for stack, count in STACKS) + "\n@total: 5\n").encode()


def gprofng():
    return ("ID Sel PID Experiment\n== === === ==========\n 1 yes  42 a.er\n\n"
            f"Total Clock Profiling Packets:  {len(STACKS)} Experiment:  a.er\n" + "".join(
                f"#  0: 5,  0.5 ( 0.5) t = 1, cpu = 1, frames = {len(stack)}\n"
                f"    mstate = 10 (LINUX_CPU), nticks = {count}\n" + "".join(
                    f'      {NAMES[i]} + 0x0000000C, line 4 in "a.c" [0x01]\n' for i in stack[::-1])
                + "\n" for stack, count in STACKS)).encode()


def nettrace():
    """Every number is below 128, and so is its own varint."""
    def block(kind, content):
        return struct.pack("<I", kind << 24 | len(content)) + content

    def sized(content, length="<H"):
        return struct.pack(length, len(content)) + content

    def event(kind, stack, payload):
        return bytes([0x8d, kind, 1, stack, 0]) + sized(payload, "B")

    kinds = [(b"Universal.Events", b"cpu"), (b"Universal.System", b"ProcessMapping"),
             (b"Universal.System", b"ProcessSymbol")]
    events = [event(2, 0, bytes([1, 0, 9, 0]) + sized(b"/no/app") + b"\0")]
    events += [event(3, 0, bytes([i, 1, i, i]) + sized(NAMES[i].encode())) for i in (1, 2, 3)]
    events += [event(1, i, bytes([count])) for i, (_, count) in enumerate(STACKS, 1)]
    return b"".join([
        b"Nettrace", struct.pack("<III", 0, 6, 0), block(1, struct.pack("<32xII", 8, 0)),
        block(3, sized(b"") + b"".join(
            sized(bytes([i]) + sized(provider, "B") + b"\0" + sized(name, "B") + bytes(4))
            for i, (provider, name) in enumerate(kinds, 1))),
        block(6, sized(bytes([1, 2, 42, 3, 43]))),
        block(5, struct.pack("<II", 1, len(STACKS)) + b"".join(
            sized(struct.pack(f"<{len(stack)}Q", *stack), "<I") for stack, _ in STACKS)),
        block(2, struct.pack("<HH16x", 20, 1) + b"".join(events)), block(0, b"")])


# The start of each name is its format. All show as FOLDED.
EXAMPLES = {
    "folded": b"# two stacks\nmain;work_[j];leaf+0x1f 1.5\nmain;work 2\nmain;work;leaf_[j] 1.5\n",
    "folded-utf16": FOLDED.encode("utf-16"),
    "perf-script": perf_script("FS Broker 59  42/43   [001]  12.345678:    1001001 cpu-clock:u: "),
    "perf-script-ids": perf_script("   43 "),
    "perf-script-lines": perf_script("app    43 cycles: ", "\t{address:16x} {name}\n  a.c:1\n"),
    "perf-script-gzip": gzip.compress(perf_script("app 43 1.5: cpu-clock: "), mtime=0),
    "bpftrace": bpftrace("", "    {name}+12\n"),
    "bpftrace-perf": bpftrace("pid, 42, comm, a, b, , ", "\t401000 {name}+1@a.c:3 (/no/app)\n"),
    "bpftrace-json": json.dumps({"type": "map", "data": {"@": {
        "\n" + "".join(f"    {NAMES[i]}+12\n" for i in stack): count
        for stack, count in STACKS}}}).encode(),
    "perf-script-unindented": perf_script("app 43 1.5: cpu-clock: ",
                                          "{address:x} {name} (/no/app)\n"),
    "gprofng": gprofng(),
    "speedscope": json.dumps({
        "$schema": "https://www.speedscope.app/file-format-schema.json",
        "shared": {"frames": [{"name": name} for name in NAMES]},
        "profiles": [{"type": "sampled", "name": "app", "unit": "none", "startValue": 0,
                      "endValue": 5, "samples": [stack[::-1] for stack, _ in STACKS],
                      "weights": [count for _, count in STACKS]}]}).encode(),
    "cpuprofile": json.dumps({
        "nodes": [{"id": number, "callFrame": {"functionName": name or "(root)"},
                   "children": [number + 1] if name != "leaf" else []}
                  for number, name in enumerate(NAMES, 1)],
        "startTime": 0, "endTime": 5000, "timeDeltas": [1000] * 5,
        "samples": [stack[0] + 1 for stack, count in STACKS for _ in range(count)]}).encode(),
    "devtools-trace": json.dumps({"traceEvents": [{
        "name": "ProfileChunk", "id": "0x1", "pid": 42, "args": {"data": {"cpuProfile": {
            "nodes": [{"id": i, "callFrame": {"functionName": name or "(root)"},
                       **({"parent": i - 1} if i else {})} for i, name in enumerate(NAMES)],
            "samples": [stack[0] for stack, count in STACKS for _ in range(count)]}}}}]}).encode(),
    "austin": b"# austin: 3.6.0\n# interval: 100\n# mode: cpu\n\n" + "".join(
        "P42;T43" + "".join(f";a.py:{NAMES[i]}:3" for i in stack[::-1]) + f" {count * 100}\n"
        for stack, count in STACKS).encode(),
    "nettrace": nettrace(),
    "pprof": pprof(),
    "pprof-gzip": gzip.compress(pprof(), mtime=0),
    "pprof-zstd": zstd_stored(pprof()),
    "pprof-times": pprof(("cpu", "microseconds"), scale=1000),
    "pprof-times-without-period": pprof(("cpu", "nanoseconds"), scale=10**7, period=0),
    "otlp-1.8": otlp(OTLP_1_8),
    "otlp-1.8-unpacked": otlp(OTLP_1_8, packed=False),
    "otlp-1.10": otlp(OTLP_1_10),
    "otlp-1.10-unpacked": otlp(OTLP_1_10, packed=False),
    "otlp-1.10-timestamps": otlp(OTLP_1_10, timed=True),
    "otlp-prefixed": with_length(otlp(OTLP_1_10)),
    "otlp-prefixed-zstd": with_length(zstd_stored(otlp(OTLP_1_8))),
    "otlp-prefixed-zstd-json": with_length(zstd_stored(otlp_json())),
    "otlp-json": otlp_json(),
    "otlp-json-1.8": otlp_json("sample", "line"),
    **{f"firefox-{version}": firefox(version) for version in (41, 49, 56, 60, 66, 70)},
}


def write_seeds(folder):
    seeds = {**EXAMPLES, "gperftools": gperftools(), "gperftools-32": gperftools(">I"),
             "firefox-sidecar": FIREFOX_UNNAMED + b"\f" + SIDECAR}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in seeds.items():
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
