"""The converter of parca-agent's offline files, on batches that the agent's own code built."""
import gzip
import os
import shutil
from pathlib import Path

import pytest

from ci.messages import pprof_profile
from support import BUILD, ROOT, flametest, need_tool, run

FILES = Path(__file__).parent / "padata"
SCHEMAS = ["v1.padata", "v2.padata"]
# An off-CPU sample has the first stack too, and is left out.
FIRST_BATCH = {"app+0x1234;app+0x1180;libcrypto.so.3+0x2345": 3,
               "app+0x1234;do_syscall_64_[k];vfs_read_[k]": 2, "aborted;app+0x1180": 1}
BOTH_BATCHES = {**FIRST_BATCH, "app+0x1234;app+0x1180;libcrypto.so.3+0x2345": 5,
                "0x5000;<module>;a_function_with_a_long_name": 4, "[unknown]": 1}


@pytest.fixture(scope="module")
def converter():
    need_tool("go")
    if int(run("go", "env", "GOVERSION").stdout.split(".")[1]) < 21:
        pytest.skip("this Go is too old to fetch the one that the converter needs")
    program = BUILD / "padata-to-pprof"
    run("go", "build", "-buildvcs=false", "-o", program, ".", cwd=ROOT / "ci/peers/parca-agent",
        env={**os.environ, "CGO_ENABLED": "0"}, timeout=900)
    return program


def convert(converter, *paths):
    run("sh", "-c", '"$0" "$@" >profile.pb.gz', converter, *paths)
    lines = flametest("show", "profile.pb.gz").stdout.splitlines()
    return {stack: int(count) for stack, count in (line.rsplit(" ", 1) for line in lines)}


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_keeps_stacks_labels_build_ids_and_lines(converter, name):
    assert convert(converter, FILES / name) == BOTH_BATCHES
    profile = pprof_profile()
    profile.ParseFromString(gzip.decompress(Path("profile.pb.gz").read_bytes()))
    text = [string.decode() for string in profile.string_table]
    labels = [{text[label.key]: text[label.str] for label in sample.label}
              for sample in profile.sample]
    assert labels[3] == {"node": "guest", "pid": "100", "thread_id": "101", "thread_name": "reader"}
    assert labels[5] == {"node": "guest", "pid": "200", "thread_id": "200", "comm": "process"}
    assert {text[mapping.filename]: text[mapping.build_id] for mapping in profile.mapping}[
        "app"] == "00112233445566778899aabbccddeeff00112233"
    files = {function.id: text[function.filename] for function in profile.function}
    assert {(files[line.function_id], line.line) for location in profile.location
            for line in location.line} >= {("/srv/app.py", 12), ("/srv/app.py", 30)}
    assert profile.period == 10**9 // 97


def test_a_folder_is_read_with_its_rotated_files(converter):
    Path("store").mkdir()
    shutil.copy(FILES / "v1.padata", "store/1-7.padata")
    run("zstd", FILES / "v2.padata", "-o", "store/2-7.padata.zst")
    Path("store/notes.txt").write_text("no profile")
    assert convert(converter, "store") == {stack: 2 * n for stack, n in BOTH_BATCHES.items()}


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_batch_that_the_agent_has_not_counted_yet_is_left_out(converter, name):
    data = (FILES / name).read_bytes()
    Path("live.padata").write_bytes(data[:7] + b"\1" + data[8:-100])
    assert convert(converter, "live.padata") == FIRST_BATCH


@pytest.mark.parametrize("damage, message", [
    (lambda data: data[:-100], "batch 2 of 2: the file is cut short"),
    (lambda data: b"main;work 3\n", "not a .padata file"),
    (lambda data: data[:5] + b"\1" + data[6:], "its version is 1"),
    (lambda data: data.replace(b"v2\0", b"v9\0"), 'batch 1 of 2: its schema is "v9"'),
    (lambda data: data.replace(b"address", b"addrezz"), 'there is no column "address"'),
])
def test_a_bad_file_is_refused_by_name(converter, damage, message):
    Path("bad.padata").write_bytes(damage((FILES / "v2.padata").read_bytes()))
    done = run(converter, "bad.padata", status=2)
    assert "bad.padata: " in done.stderr and message in done.stderr and not done.stdout


def test_flametest_points_to_the_converter():
    assert "padata-to-pprof" in flametest("show", FILES / "v2.padata", status=2).stderr
