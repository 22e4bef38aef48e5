"""`flametest show` on every format: whole, saved as people save files, cut short and too large."""
import collections
import csv
import gzip
import json
import re
import resource
import subprocess
from pathlib import Path

import pytest

import example_profiles as examples
from example_profiles import EXAMPLES, FOLDED
from support import FLAMETEST, flametest

TEXTS = [name for name, content in EXAMPLES.items() if content.isascii() and b"\0" not in content]
SAME_LAYOUT = {"otlp-1.9": "otlp-1.8", "otlp-1.11": "otlp-1.10"}


def show(content, *options, name="profile", **settings):
    Path(name).write_bytes(content)
    return flametest("show", name, *options, **settings)


def refusal(content, *options, **settings):
    done = show(content, *options, status=2, **settings)
    assert done.stdout == ""
    return done.stderr


def without_marks(folded):
    return folded.replace("_[k]", "").replace("_[i]", "")


def leaves(folded):
    counts = collections.Counter()
    for line in folded.splitlines():
        stack, count = line.rsplit(" ", 1)
        counts[without_marks(stack).split(";")[-1]] += float(count)
    return counts


def sample_rows(samples):
    with open(samples / "index.tsv") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    assert rows
    return rows


def test_public_samples_give_their_figures(samples):
    for row in sample_rows(samples):
        folded = flametest("show", samples / row["file"]).stdout
        counts = leaves(folded)
        assert sum(counts.values()) == int(row["samples"]), row["file"]
        if "py-spy" in row["file"]:  # the figure is that of one of the function's lines
            assert counts[row["top_leaf"].split()[0]] > int(row["top_leaf_samples"]), row["file"]
        elif row["top_leaf"] != "-":
            assert counts[row["top_leaf"]] == int(row["top_leaf_samples"]), row["file"]
        assert flametest("show", samples / row["file"], "--format", row["format"]).stdout == folded


def test_public_samples_that_are_cut_short(samples):
    for row in sample_rows(samples):
        content = (samples / row["file"]).read_bytes()
        if row["format"] != "folded":
            end = len(content) * 2 // 3
            if row["file"].endswith(".txt"):
                end = content.rindex(b" (", 0, end) + 3
            assert "cut short" in refusal(content[:end]), row["file"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_format_is_detected_and_read(name):
    assert show(EXAMPLES[name]).stdout == FOLDED


def test_each_format_has_an_example_in_the_repository():
    """The public samples are not there in CI, so they may not be a format's only test."""
    names = re.search(r"format: (.*)", flametest("show", "--help").stdout)[1].split(", ")
    assert "pprof" in names
    assert show(b"app;main;work 2\n", "--format", "folded-threads").stdout == "app;main;work 2\n"
    names.remove("folded-threads")  # it differs only to the judge
    for name in names:
        examples_of = [content for example, content in EXAMPLES.items()
                       if example.startswith(SAME_LAYOUT.get(name, name))]
        content, folded = ((examples.gperftools(), examples.GPERFTOOLS_FOLDED)
                           if name == "gperftools" else (examples_of[0], FOLDED))
        assert show(content, "--format", name).stdout == folded, name


@pytest.mark.parametrize("word", ["<Q", ">Q", "<I", ">I"])
def test_gperftools_of_any_machine(word):
    assert show(examples.gperftools(word)).stdout == examples.GPERFTOOLS_FOLDED


@pytest.mark.parametrize("name, sidecar", [
    ("p.json", "p.syms.json"), ("p.json.gz", "p.json.syms.json"), ("p", "p.syms.json")])
def test_samply_sidecar_gives_the_names(name, sidecar):
    assert show(examples.FIREFOX_UNNAMED, name=name).stdout == examples.GPERFTOOLS_FOLDED
    Path(sidecar).write_bytes(examples.SIDECAR)
    assert flametest("show", name).stdout == FOLDED
    Path(sidecar).write_bytes(examples.SIDECAR[:-9])
    assert f"{sidecar}:1:" in flametest("show", name, status=2).stderr


@pytest.mark.parametrize("name", ["copy", "app"])
def test_samply_sidecar_with_two_copies_of_a_file(name):
    sidecar = json.loads(examples.SIDECAR)
    original = sidecar["data"][0]
    address = 1 if name == "copy" else 9
    sidecar["data"].append({**original, "debug_name": name, "known_addresses": [[address, 2]]})
    Path("p.syms.json").write_text(json.dumps(sidecar))
    assert show(examples.FIREFOX_UNNAMED, name="p.json").stdout == FOLDED


@pytest.mark.parametrize("content", [
    examples.with_length(examples.otlp(examples.OTLP_1_8)), examples.otlp_json() + b"\n",
    gzip.compress(FOLDED.encode()), examples.zstd_stored(FOLDED.encode())],
    ids=["prefixed", "json-lines", "gzip", "zstd"])
def test_messages_and_frames_in_a_row_add_up(content):
    assert leaves(show(content * 3).stdout) == {"leaf": 9, "work": 6}


def test_otlp_whose_version_cannot_be_told_needs_a_name():
    content = examples.otlp(examples.OTLP_1_10, attributes=[2], timed=True, counts=[1, 1])
    assert "otlp-1.8" in refusal(content)
    assert leaves(show(content, "--format", "otlp-1.10").stdout) == {"leaf": 1, "work": 1}
    assert leaves(show(content, "--format", "otlp-1.8").stdout) == {"leaf": 2, "work": 2}


def test_pprof_that_starts_with_thousands_of_printable_bytes():
    column = examples.message((1, examples.SAMPLES), (2, examples.COUNT))
    sample_type = examples.message((1, column))
    deep = examples.message((2, examples.message((1, [ord("d")] * 5000), (2, [1]))))
    rest = EXAMPLES["pprof"][len(sample_type):]
    assert leaves(show(sample_type + deep + rest).stdout) == {"main": 1, "work": 2, "leaf": 3}


def test_standard_input_and_odd_paths():
    assert flametest("show", "-", input=FOLDED).stdout == FOLDED
    assert show(EXAMPLES["pprof"], name="a b é.pb").stdout == FOLDED


@pytest.mark.parametrize("content", [
    b"", b"\n \n", b"# only a header\n", gzip.compress(b"", mtime=0), b"Attaching 1 probe...\n\n",
    examples.message((6, "")), b'{"resourceProfiles": []}'])
def test_a_profile_may_have_no_samples(content):
    assert show(content).stdout == ""


@pytest.mark.parametrize("name", TEXTS)
def test_text_as_people_save_it(name):
    text = EXAMPLES[name].decode()
    windows = text.replace("\n", "\r\n")
    for saved in (windows.encode(), text.replace("\n", "\r").encode(), text.encode("utf-8-sig"),
                  windows.encode("utf-16"), text.encode("utf-16-be"), text.encode("utf-32"),
                  text.rstrip().encode(), f"\n\n{text}\n\n".encode(), text.expandtabs().encode(),
                  gzip.compress(windows.encode("utf-16"))):
        assert show(saved).stdout == FOLDED, saved


@pytest.mark.parametrize("name", ["pprof", "pprof-gzip", "pprof-zstd", "otlp-1.10", "otlp-prefixed",
                                  "otlp-json", "firefox-49", "perf-script-gzip", "nettrace"])
def test_a_cut_anywhere_is_refused_with_its_place(name):
    content = EXAMPLES[name]
    for end in range(16, len(content), 13):
        assert refusal(content[:end]).startswith(
            ("flametest: profile: byte ", "flametest: profile:1: ")), end


@pytest.mark.parametrize("content, message", [
    (b"Segmentation fault\n", "profile:1: expected a profile in a known format"),
    (b"a;b 1\nOut of memory\n", "profile:2: expected a folded stack"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "byte 0: not the start of a profile"),
    (b"PERFILE2" + bytes(96), "perf script -i"),
    (b"FLR\0\0\2\0\1" + bytes(60), "jfrconv"),
    (b"app 7 1.5: 1 block:block_rq_issue: 8,0 R 4096", "the event 'block:block_rq_issue'"),
    (b'{"version": 1, "global": {}}', "in no known format"),
    (examples.pprof(("alloc_objects", "count")), "not a CPU profile"),
    (examples.pprof(("contentions", "count")), "not a CPU profile"),
    (examples.pprof(scale=-1), "not between 0 and"),
    (examples.otlp(examples.OTLP_1_8) * 2, "were two files joined"),
    (examples.pprof() * 2, "were two files joined"),
    (examples.otlp(examples.OTLP_1_10, sample_type=examples.APP), "not a CPU profile"),
    (examples.message((1, examples.message((2, examples.message((2, examples.message(
        (3, [1, 2])))))))), "1.7 or older"),
    (examples.perf_script("app 43 1.5: sched:sched_switch: prev_pid=1"), "not a CPU profile"),
    (examples.gperftools()[:-9], "cut short in its memory map"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_no_cpu_profile_is_refused(content, message):
    assert message in refusal(content)


def renamed(name, old, new):
    return EXAMPLES[name].replace(old.encode(), new.encode())


PLAIN_TEXTS = [name for name in TEXTS if b"leaf" in EXAMPLES[name] and "pprof" not in name]


@pytest.mark.parametrize("name", PLAIN_TEXTS)
def test_no_function_s_name_decides_the_format(name):
    for word in ("dictionary", "resourceProfiles", "callFrame", "nodes", "endValue", "profiles",
                 "traceEvents", "meta", "Attaching 1 probe", "PERFILE2", "Nettrace", "<?xml"):
        assert leaves(show(renamed(name, "main", word)).stdout) == leaves(FOLDED), word


@pytest.mark.parametrize("start", ['{"nodes": 1}', "@[x", "@: x", "PERFILE2", "BZh9", '[{"a"',
                                   "heap profile:", "Nettrace", "<?xml"])
def test_the_first_name_in_a_file_may_look_like_another_format(start):
    assert show(f"{start};work 2\n".encode()).stdout == f"{start};work 2\n"
    for columns in (" 43 1.5: cpu-clock: ", "    43 "):
        assert show(examples.perf_script(start + columns)).stdout == FOLDED


def test_the_key_that_tells_the_format_may_come_late():
    content = json.dumps({"first": ["nodes"] * 50000, **json.loads(EXAMPLES["speedscope"])})
    assert show(content.encode()).stdout == FOLDED


@pytest.mark.parametrize("name", PLAIN_TEXTS)
def test_a_huge_name_is_shortened_alike_in_every_format(name):
    kept = "a" + "\u00e9" * (2**16 - 1) + "...." + "\u00e9" * (2**16 - 2) + "z"
    content = renamed(name, "work", "a" + "\u00e9" * 2**19 + "z")
    assert show(content).stdout.replace(kept, "work") == FOLDED


def test_huge_names_on_a_line_need_little_memory():
    content = (repeated(b"main;f(", b"x", 100) + repeated(b");g(", b"y", 100)
               + gzip.compress(b");leaf 3\nmain 1\n"))
    shown = show(content, preexec_fn=limit_memory).stdout
    assert re.sub("(?<=[xy])[xy]+", "", shown) == "main 1\nmain;f(x...x);g(y...y);leaf 3\n"


def test_bad_usage():
    assert "did you mean 'pprof'" in refusal(b"", "--format", "prof")
    assert "profile:1:" in refusal(FOLDED.encode(), "--format", "firefox")
    assert "profile:2:" in refusal(FOLDED.encode(), "--format", "perf-script")
    assert "cannot open missing" in flametest("show", "missing", status=2).stderr
    assert "Is a directory" in flametest("show", ".", status=2).stderr
    flametest("show", status=2)


def test_names_cannot_steer_the_terminal():
    assert "\x1b" not in show(b"a;\x1b[2Jb 1\n").stdout + refusal(b"a;\x1b[2Jb\n")


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (96 << 20, 96 << 20))


def repeated(start, part, megabytes):
    return gzip.compress(start) + gzip.compress(part * (2**20 // len(part))) * megabytes


def chain_of_stacks(depth, name="main"):
    """Each of its stacks is sampled, so a small file holds a great many frames."""
    profile = json.loads(examples.firefox(49, [name]))
    profile["threads"][0].update(
        stackTable={"frame": [0] * depth, "prefix": [None, *range(depth - 1)]},
        samples={"stack": list(range(depth))})
    return json.dumps(profile).encode()


TOO_LARGE = {
    "line": (lambda: repeated(b"a;", b"a", 2000), "line is longer than the limit"),
    "depth": (lambda: b"a;" * 300000 + b"a 1\n", "deeper than the limit"),
    "nothing": (lambda: repeated(b"a 1\n", b"#" * 63 + b"\n", 2000), "without a sample"),
    "pprof": (lambda: repeated(examples.pprof(), b"\x32\x01a", 2000), "memory limit"),
    "otlp": (lambda: repeated(b"", b"\x0a\x02\x12\x00", 8), "memory limit"),
    "json": (lambda: repeated(b'{"a": [', b"[],", 8), "memory limit"),
    "nesting": (lambda: b'{"a": ' + b"[" * 100000, "nested deeper than the limit"),
    "layers": (lambda: gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"a 1")))), "limit"),
    "stacks": (lambda: chain_of_stacks(20000), "memory limit"),
    "names": (lambda: b"".join(b"f%d 1\n" % i for i in range(10**6)), "memory limit"),
    "output": (lambda: chain_of_stacks(40, name="m" * 2**20), "cannot print it"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_limits_hold_with_little_memory(name):
    make, message = TOO_LARGE[name]
    assert message in refusal(make(), preexec_fn=limit_memory)


def test_text_needs_memory_only_for_its_distinct_stacks():
    block = EXAMPLES["perf-script"] * 2000
    with subprocess.Popen([FLAMETEST, "show", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          preexec_fn=limit_memory) as process:
        for _ in range(80):
            process.stdin.write(block)
        output = process.communicate()[0].decode()
    assert 80 * len(block) > 96 << 20
    assert leaves(output) == {"leaf": 480000, "work": 320000}
