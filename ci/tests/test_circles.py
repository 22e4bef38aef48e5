"""The linter that keeps modules from using each other in a circle."""
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def function(name, *callees):
    return "".join(f"void {callee}(void);\n" for callee in callees) + \
        f"void {name}(void) {{ {' '.join(f'{callee}();' for callee in callees)} }}\n"


def lint(folder, files, *chosen):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name in files:
        if name.endswith(".c"):
            built = (folder / "build/obj" / name).with_suffix(".o")
            built.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["gcc", "-I.", "-c", name, "-o", built], cwd=folder, check=True)
    done = subprocess.run([sys.executable, "-B", ROOT / "ci/circles.py", *chosen], cwd=folder,
                          env={"PYTHONPATH": ROOT, "PATH": "/usr/bin"}, capture_output=True,
                          text=True)
    return done.returncode, {line.strip() for line in done.stderr.splitlines()}


CALLS = {"lib/a.c": function("a", "b"), "lib/b.c": function("b", "c"),
         "lib/c.c": function("c", "a"), "lib/outside.c": function("outside", "a")}


@pytest.mark.parametrize("files, uses", [
    (CALLS, {"lib/a.c uses b of lib/b.c", "lib/b.c uses c of lib/c.c",
             "lib/c.c uses a of lib/a.c"}),
    ({"bpf/a.c": function("a", "b"), "bpf/a.h": "", "bpf/b.h": '#include "bpf/a.h"\n',
      "bpf/b.c": function("b")}, {"bpf/a.c uses b of bpf/b.c", "bpf/b.h includes bpf/a.h"}),
    ({"harness/x/a.h": '#include "b.h"\n', "harness/x/b.h": '#include "../x/a.h"\n'},
     {"harness/x/a.h includes harness/x/b.h", "harness/x/b.h includes harness/x/a.h"}),
    ({"ci/x/a.py": "from . import b\n", "ci/x/b.py": "def late():\n    from ci.x.a import it\n"},
     {"ci/x/a.py imports ci/x/b.py", "ci/x/b.py imports ci/x/a.py"}),
], ids=["calls", "a call and an include", "includes", "imports"])
def test_a_circle_fails_and_is_named(tmp_path, files, uses):
    assert lint(tmp_path, files) == (1, {"a circle:", *uses})


def test_two_ways_down_and_one_name_in_both_commands_are_no_circle(tmp_path):
    assert lint(tmp_path, {
        "harness/a.c": '#include "a.h"\n' + function("a", "b", "c"), "harness/a.h": "",
        "harness/b.c": function("b", "c"), "lib/c.c": function("c"),
        "bpf/b.c": function("b", "a"), "bpf/a.c": function("a", "c")}) == (0, set())


def test_chosen_files_answer_only_for_the_circles_through_them(tmp_path):
    assert lint(tmp_path, CALLS, "lib/outside.c")[0] == 0
    assert lint(tmp_path, CALLS, "lib/b.h")[0] == 1
