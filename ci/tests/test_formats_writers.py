"""Profiles in the shapes that particular writers give them."""
import json
from pathlib import Path

import pytest

import example_profiles as examples
from example_profiles import message, with_length
from runs import CONTROL, RECORD_COMMAND, Run, write_adapter
from support import flametest

SAMPLES, CPU = ("samples", "count"), ("cpu", "nanoseconds")
CYCLES, GC = ("cycles", "count"), ("gc_cpu", "nanoseconds")
DROP_FRAMES, KEEP_FRAMES, DEFAULT_TYPE = 7, 8, 14


def pprof(columns, rows, period_type=CPU, period=0, build_id="", texts=None):
    """Each row is a stack of "FUNCTION[@MODULE]" from the root, and its values.

    `texts` has more fields that are strings, by their numbers.
    """
    strings, tables, samples = [""], [], []

    def string(text):
        strings.append(text)
        return len(strings) - 1

    def value_type(names):
        return message((1, string(names[0])), (2, string(names[1])))

    def location(word):
        name, _, module = word.partition("@")
        key = len(tables) + 1
        tables.extend([(3, message((1, key), (5, string(module)), (6, string(build_id)))),
                       (4, message((1, key), (2, key), (3, 0x1234), (4, message((1, key))))),
                       (5, message((1, key), (2, string(name))))])
        return key

    for stack, values in rows:
        locations = [location(word) for word in stack.split(";")[::-1]]
        samples.append((2, message((1, locations), (2, values))))
    return message(*((1, value_type(column)) for column in columns), *samples, *tables,
                   (11, value_type(period_type)), (12, period),
                   *((field, string(text)) for field, text in (texts or {}).items()),
                   *((6, text) for text in strings))


def otlp(*profiles):
    """Each is a sample type, the values of `big` and `small`, and more keys of a Profile."""
    strings = ["", "big", "small"]

    def value_type(names):
        strings.extend(names)
        return {"typeStrindex": len(strings) - 2, "unitStrindex": len(strings) - 1}

    return json.dumps({
        "resourceProfiles": [{"scopeProfiles": [{"profiles": [{
            "sampleType": value_type(kind), "periodType": value_type(more.get("type", CPU)),
            "period": more.get("period", 0),
            "samples": [{"stackIndex": i, "values": [value]} for i, value in enumerate(values, 1)]}
            for kind, values, more in profiles]}]}],
        "dictionary": {
            "stringTable": strings, "functionTable": [{"nameStrindex": i} for i in range(3)],
            "locationTable": [{"lines": [{"functionIndex": i}]} for i in range(3)],
            "stackTable": [{"locationIndices": [i]} for i in range(3)]}}).encode()


def show(content, status=0):
    Path("profile").write_bytes(content)
    done = flametest("show", "profile", status=status)
    return done.stderr if status else done.stdout


def verify(content, check, *options):
    """The result of one check."""
    Path("profile").write_bytes(content)
    Path("check.yaml").write_text(f"checks: [{{name: it, {check}}}]")
    done = flametest("verify", "check.yaml", "profile", "--json", *options, status=None)
    return json.loads(done.stdout)["checks"][0]


@pytest.mark.parametrize("content", [
    otlp((CPU, [3 * 10**9, 10**7], {"period": 10**7}), (SAMPLES, [300, 1], {"period": 10**7})),
    otlp((SAMPLES, [300, 1], {}), (CPU, [3 * 10**9, 10**7], {})),
    otlp((CPU, [3 * 10**9, 10**7], {})),
    otlp((("perf_events", "count"), [300, 1], {"type": ("perf_events", "ns"), "period": 10**6})),
    otlp((SAMPLES, [300, 1], {}), (SAMPLES, [7, 7], {"type": ("wall", "nanoseconds")})),
    pprof([CPU], [("big", [3 * 10**9]), ("small", [10**7])], period=1),
    pprof([CPU], [("big", [3 * 10**9]), ("small", [10**7])], period=10**9),
    pprof([SAMPLES, ("wall-time", "nanoseconds"), ("cpu-time", "nanoseconds")],
          [("big", [7, 7, 3 * 10**9]), ("small", [7, 7, 10**7])], ("wall-time", "nanoseconds"), 9),
    pprof([("sample", "count"), ("wall", "microseconds")], [("big", [300, 9]), ("small", [1, 9])],
          ("wall", "microseconds"), 1000),
    pprof([CYCLES, SAMPLES], [("big", [9000, 300]), ("small", [30, 1])], ("", "")),
    pprof([CYCLES], [("big", [9000]), ("small", [30])], CYCLES, 30),
    pprof([CYCLES, CPU], [("big", [7, 3000]), ("small", [7, 10])], period=10),
    pprof([GC, CPU], [("big", [0, 3000]), ("small", [10, 10])], period=10),
    pprof([GC, ("app_cpu", "nanoseconds")], [("big", [0, 3000]), ("small", [10, 10])], period=10,
          texts={DEFAULT_TYPE: "app_cpu"}),
    otlp((CYCLES, [9000, 30], {}), (SAMPLES, [300, 1], {})),
    otlp((CYCLES, [9000, 30], {"type": CYCLES, "period": 30})),
    otlp((CPU, [3000, 10], {"period": 10}), (GC, [0, 20], {"period": 20})),
], ids=["otlp-both", "otlp-both-no-period", "otlp-totals", "async-profiler", "otlp-beside-wall",
        "period-of-1-ns", "period-of-1-s", "beside-wall", "node", "beside-cycles", "only-cycles",
        "cycles-and-time", "part-of-the-time", "default-type", "otlp-beside-cycles",
        "otlp-only-cycles", "otlp-part-of-the-time"])
def test_each_sample_counts_once(content):
    assert show(content) == "big 300\nsmall 1\n"


def test_each_scope_of_otlp_counts():
    content = json.loads(otlp((SAMPLES, [5, 0], {}), (CPU, [0, 70], {"period": 10})))
    scopes = content["resourceProfiles"][0]["scopeProfiles"]
    scopes[:] = [{"profiles": [profile]} for profile in scopes[0]["profiles"]]
    assert show(json.dumps(content).encode()) == "big 5\nsmall 7\n"


def test_frames_that_a_profile_disowns_are_dropped():
    rows = [("main;work;on_tick(int);walk", [5]), ("on_start;on_ice;upon_it", [1])]
    content = pprof([SAMPLES], [*rows, ("main;on_ice", [2])],
                    texts={DROP_FRAMES: "on_[a-z]+", KEEP_FRAMES: "on_ice"})
    assert show(content) == "main;on_ice 2\nmain;work 5\non_start;on_ice;upon_it 1\n"
    assert "regular expression" in show(pprof([SAMPLES], rows, texts={DROP_FRAMES: "("}), status=2)


def test_show_counts_as_the_judge_does():
    content = pprof([CPU], [("work", [800 * 10**6])])
    assert verify(content, "of: [work], stack: [work]", "--hz", 1000)["observed"] == 800
    assert flametest("show", "profile", "--hz", 1000).stdout == "work 800\n"
    assert "--hz" in flametest("show", "profile").stderr
    results = json.loads((Path(__file__).parent / "release/0.1.0/results.json").read_text())
    Path("out/cases/a/b").mkdir(parents=True)
    Path("out/results.json").write_text(json.dumps({**results, "hz": 500}))
    Path("out/cases/a/b/profile").write_bytes(content)
    assert flametest("show", "out/cases/a/b/profile").stdout == "work 400\n"


def test_measured_times_are_not_more_samples_than_records():
    rows = [("work", [1_900_001 + i]) for i in range(99)] + [("work", [775])]
    assert float(show(pprof([CPU], rows)).split()[1]) == pytest.approx(100)


@pytest.mark.parametrize("period", [0, 1, 10**9])
def test_a_time_is_judged_by_the_rate(period):
    content = pprof([CPU], [("work", [9_093_000_000])], period=period)
    check = verify(content, "of: [work], stack: [work]", "--hz", 100)
    assert check["observed"] == pytest.approx(909.3)


@pytest.mark.parametrize("content, measure", [
    (pprof([SAMPLES, ("time", "nanoseconds")], [("f", [1, 9])], ("wallclock", "nanoseconds"), 9),
     "wallclock"),
    (pprof([SAMPLES, ("space", "bytes")], [("f", [1, 9])], ("", "")), "space"),
    (pprof([SAMPLES], [("f", [1])], ("page-faults", "count"), 1), "page-faults"),
    (otlp((SAMPLES, [1, 1], {"type": ("wall", "nanoseconds")})), "wall"),
], ids=["wall-clock", "heap", "event", "otlp"])
def test_samples_of_something_else_are_refused(content, measure):
    assert f"not a CPU profile: it measures '{measure}'" in show(content, status=2)


@pytest.mark.parametrize("quiet_first", [False, True])
def test_an_interval_that_fits_two_versions_of_otlp(quiet_first):
    busy = examples.otlp(examples.OTLP_1_10, timed=True, counts=[40, 10])
    quiet = examples.otlp(examples.OTLP_1_10, timed=True, counts=[3, 3],
                          attributes=(1, 2, 3))
    messages = [quiet, busy] if quiet_first else [busy, quiet]
    assert show(b"".join(map(with_length, messages))) == "main;work 13\nmain;work;leaf 43\n"


def test_a_kernel_module_is_known_by_its_caller():
    content = pprof([SAMPLES], [("work@app;vfs_read@vmlinux;ext4_read@ext4;jbd_wait@jbd2", [500])])
    assert show(content) == "work;vfs_read_[k];ext4_read_[k];jbd_wait_[k] 500\n"
    assert "_[k] 1" not in show(pprof([SAMPLES], [("vfs_read@vmlinux;work@/bin/app", [1])]))


def test_what_parca_does_not_know_has_no_name():
    assert show(pprof([SAMPLES], [("UNKNOWN@UNKNOWN;f@app", [1])])) == "0x1234;f 1\n"


def test_lightswitch_in_the_firefox_format():
    profile = json.loads(examples.firefox(49))
    profile["libs"] = []
    profile["meta"]["categories"] = [{"name": "userspace"}, {"name": "kernel"}]
    profile["threads"][0]["frameTable"]["category"] = [0, 0, 1]
    profile["threads"][0]["samples"]["weight"] = [300, 100, 100]
    content = json.dumps(profile).encode()
    assert verify(content, "of: [work], stack: [work, $]")["result"] == "pass"
    assert verify(content, "of: [work], stack: [work@app]")["result"] == "unsupported"


def test_what_show_prints_is_judged_like_its_source():
    source = b"[app tid=7];main;work;helper_[i];schedule_[k] 500\n"
    assert show(source).encode() == source
    check = "thread_name: app, of: [work], stack: [work, $]"
    assert verify(source, check)["result"] == "pass"


def test_a_cut_in_the_first_header_of_perf_script_is_refused():
    header = b"app   812/812   [001]  12.345678:    1001001 cpu-clock: "
    for line in header, header.replace(b"812/812  ", b"812"), header.replace(b"  812", b"48120"):
        for end in range(9, len(line)):
            assert show(line[:end], status=2).startswith("flametest: profile:1: "), line[:end]


@pytest.mark.parametrize("content, who", [
    (b"work 500\n", "this profile's format"),
    (pprof([SAMPLES], [("work", [500])]), "what the profiler wrote, though not its format,")])
def test_it_is_said_who_lacks_lines(content, who):
    check = verify(content, "of: [work], stack: [work], needs: [lines]")
    assert (check["result"], check["message"]) == ("unsupported", f"{who} lacks lines")


def test_a_stray_sample_does_not_show_that_a_profiler_lacks_lines():
    truth = {"version": 1, "case": "it", "status": "ok", "processes": [{"role": "main", "pid": 7}],
             "phases": [{"name": "work", "cpu_ns": 500_000_000}]}
    Path("truth.json").write_text(json.dumps(truth))
    check = verify(pprof([SAMPLES], [("loader", [1])]),
                   "phase: work, stack: [work], needs: [lines]",
                   "--truth", "truth.json", "--hz", 997)
    assert check["result"] == "fail"


def test_a_profiler_that_gave_lines_in_the_control_must_not_lose_them():
    script = f"case {{dir}} in */{CONTROL}*) cat;; *) flametest show -;; esac <{{profile}}"
    adapter = write_adapter(launch=[*RECORD_COMMAND.split(), "--", "{command}"],
                            profiles={"export": ["sh", "-c", script]})
    run = Run("lines/leaf-line", "--check", "upper-loop-on-its-line", "--profiler", adapter,
              status=1)
    assert run.failed("lines/leaf-line") == {"upper-loop-on-its-line"}
