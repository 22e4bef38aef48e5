"""build-workload, from a copy outside the checkout, on a user's own cases."""
import json
import os
import platform
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support import BUILD, ROOT, in_ci, run

PROGRAM = """
#include <flametest/workload.h>
#ifndef PART_LIBRARY
int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    %s;
    ft_finish();
}
#endif
"""
TABLE = [line.split("|") for line in (ROOT / "workloads/builds.txt").read_text().splitlines()]
BUILDS = [row[0].strip() for row in TABLE if len(row) > 1 and not row[0].startswith("#")]

# What each build's name promises, as text that `readelf` must print about it, or must not ("!").
TRAITS = {
    "gcc-O0": ["-O0"], "gcc-lto": ["GNU GIMPLE", "-O3"], "gcc-no-fp": ["-fomit-frame-pointer"],
    "clang": ["clang version", "!LLD"], "clang-O0": ["clang version", "!DW_TAG_call_site"],
    "clang-lto": ["clang version", "LLD"], "clang-no-fp": ["clang version", "!(rbp)"],
    "no-pie": ["EXEC (", "INTERP"], "gold": ["gold-version"], "lld": ["LLD"],
    "glibc-static": ["EXEC (", "!INTERP"], "glibc-static-pie": ["DYN (", "!INTERP"],
    "musl-dynamic": ["ld-musl"], "musl-static": ["!INTERP", "!.note.ABI-tag"],
    "i386": ["ELF32"], "i386-no-fp": ["ELF32", "-fomit-frame-pointer"],
}


class Builder:
    def __init__(self, folder):
        self.installed = folder / "share with space/workloads"
        shutil.copytree(ROOT / "workloads", self.installed)
        self.source = folder / "my suite/area/mine.c"
        self.source.parent.mkdir(parents=True)
        self.output = folder / "out put/area/mine"
        self.environment = {name: value for name, value in os.environ.items()
                            if name not in ("CC", "WERROR")}
        self.environment["FT_LIBRARY"] = str(BUILD / "lib/libflametest-workload.a")

    def write(self, *directives, body=""):
        self.source.write_text("\n".join(directives) + PROGRAM % body)

    def build(self, *name, output=None, status=0):
        return run(self.installed / "build-workload", self.source, output or self.output, *name,
                   env=self.environment, status=status)

    def add_row(self, row):
        with open(self.installed / "builds.txt", "a") as table:
            print(row, file=table)

    def truth(self, status=0):
        run(self.output, "--truth", "truth.json", status=status)
        return json.loads(Path("truth.json").read_text())

    def files(self):
        return sorted(path.name for path in self.output.parent.iterdir()
                      if not path.name.endswith((".inputs", ".libraries")))


@pytest.fixture
def builder(tmp_path):
    made = Builder(tmp_path)
    made.write()
    return made


@pytest.mark.parametrize("name", BUILDS)
def test_each_build_is_what_its_name_says(builder, name):
    builder.environment["WERROR"] = "-Werror"
    builder.build(name)
    truth = builder.truth(status=None)
    assert truth["case"] == f"area/mine:{name}"
    if truth["status"] == "skip" and not (in_ci() and platform.machine() == "x86_64"):
        pytest.skip(truth["reason"])
    assert truth["status"] == "ok", truth["reason"]
    elf = run("readelf", "-hlSW", "-p.comment", "--debug-dump=info", "--dwarf-depth=3",
              builder.output).stdout
    for trait in TRAITS[name]:
        assert (trait.lstrip("!") in elf) != trait.startswith("!"), trait


def test_directives(builder):
    builder.write("// build: -DONE=1\r", "// build: -DTWO='(1 + 1)'",
                  "// part helper.so: -DONE=0", "// part helper.so: -DTWO=0",
                  "// part twin: -DONE=0 -DTWO=0", "// needs: sh dash",
                  '// then: $OBJCOPY --only-keep-debug "$out" "$out.debug"',
                  body='ft_fact("sum", ONE + TWO); ft_dlopen(ft_part("helper.so"))')
    builder.build()
    assert builder.truth()["facts"] == {"sum": 3}
    assert builder.files() == ["mine", "mine+helper.so", "mine+twin", "mine.debug"]


def test_only_changed_inputs_are_rebuilt(builder):
    header = builder.source.with_name("value.h")
    header.write_text("#define VALUE 1\n")
    builder.write('#include "value.h"', body='ft_fact("value", VALUE)')
    builder.build()
    first = builder.output.stat()
    builder.build()
    assert builder.output.stat() == first

    header.write_text("#define VALUE 2\n")
    os.utime(header, (1, 1))
    builder.build()
    assert builder.truth()["facts"] == {"value": 2}


def test_another_compiler_or_flag_makes_a_new_program(builder, tmp_path):
    compiler = tmp_path / "cc"
    builder.write(body='ft_fact("value", VALUE)')
    for value, words, added in (1, "", ""), (22, "", ""), (22, " -DMORE=1", "+MORE"):
        compiler.write_text(f'#!/bin/sh\nexec gcc -DVALUE={value}{added} "$@"\n')
        compiler.chmod(0o755)
        builder.environment["CC"] = f"{compiler}{words}"
        builder.build()
        assert builder.truth()["facts"] == {"value": value + bool(words)}
    builder.environment["CC"] = f"{compiler} -DMORE=2"
    builder.build()
    assert builder.truth()["facts"] == {"value": 24}


def test_a_part_is_built_again_when_its_own_compiler_changes(builder, tmp_path):
    compiler = tmp_path / "cc"
    builder.add_row(f"odd | {compiler} | | odd-package | |")
    builder.write("// part helper.so:", "// built-as helper.so: odd",
                  "#ifdef NAME", "int NAME;", "#endif")
    for name in "first", "the_second":
        compiler.write_text(f'#!/bin/sh\nexec gcc -DNAME={name} "$@"\n')
        compiler.chmod(0o755)
        builder.build()
        assert name in run("nm", f"{builder.output}+helper.so").stdout.split()


def test_a_callers_make_does_not_reach_the_steps(builder):
    builder.environment.update(MAKEFLAGS="-n -j9 --jobserver-auth=3,4 -- compiler=false",
                               GNUMAKEFLAGS="-t", MAKEFILES="/dev/null/none", MAKELEVEL="3")
    builder.write('// then: [ -z "${MAKEFLAGS:-}" ]')
    assert builder.build().stderr == ""
    assert builder.truth()["status"] == "ok"


def test_paths_with_all_that_is_special_to_make(builder, tmp_path):
    odd = tmp_path / "a $b #c %d :e 'f' $(g) =h;"
    builder.installed = Path(shutil.move(builder.installed, odd))
    builder.source, builder.output = odd / "area/mine.c", odd / "out/mine"
    builder.source.parent.mkdir()
    del builder.environment["FT_LIBRARY"]
    builder.write('#include "../value.h"', "// part helper.so:", '// then: cp "$library" "$out.a"',
                  body='ft_fact("value", VALUE); ft_dlopen(ft_part("helper.so"))')
    for value in 1, 2:
        (odd / "value.h").write_text(f"#define VALUE {value}\n")
        builder.build()
        assert builder.truth()["facts"] == {"value": value}


def test_a_header_that_another_includes_from_elsewhere_is_an_input(builder):
    outer = builder.source.parent.with_name("outer.h")
    inner = outer.with_name("inner.h")
    outer.write_text('#pragma once\n#include "inner.h"\n')
    builder.write('#include "../outer.h"', body='ft_fact("value", VALUE)')
    for value in 1, 2:
        inner.write_text(f'#pragma once\n#include "outer.h"\n#define VALUE {value}\n')
        builder.build()
        assert builder.truth()["facts"] == {"value": value}


@pytest.mark.parametrize("build", ["", "clang"])
def test_files_that_a_directive_names_are_inputs(builder, build):
    folder = builder.source.parent.with_name("$more #1")
    folder.mkdir()
    builder.write(f"// build: '{folder}/more.c' -I'{folder}' -Wl,--version-script='{folder}/map'",
                  "int more(void);", body='ft_fact("value", more())')
    builder.environment["WERROR"] = "-Werror"
    (folder / "map").write_text("{ local: *; };")
    for added, value in (0, 1), (0, 2), (10, 2):
        (folder / "value.h").write_text(f"#define VALUE {value}\n")
        (folder / "more.c").write_text(
            f"#include <value.h>\nint more(void) {{ return VALUE + {added}; }}\n")
        builder.build(build)
        assert builder.truth()["facts"] == {"value": value + added}
    (folder / "map").write_text("no version script")
    builder.build(build, status=1)


def test_parallel_calls_share_one_library(builder):
    del builder.environment["FT_LIBRARY"]
    outputs = [builder.output.with_name(name) for name in ("mine", "mine", "mine", "other")]
    with ThreadPoolExecutor(len(outputs)) as pool:
        list(pool.map(lambda output: builder.build(output=output), outputs))
    assert builder.truth()["status"] == "ok"
    assert builder.files() == ["mine", "other"]
    assert len(list(builder.output.parent.glob(".libraries/*/*.a"))) == 1


@pytest.mark.parametrize("directives, body, message", [
    ([], "no_such_variable++", "mine.c:"),
    (["// part a.so:", "// then: false"], "", "a 'then' command failed"),
])
def test_a_fault_in_the_case_is_an_error_and_leaves_nothing(builder, directives, body, message):
    builder.write(*directives, body=body)
    assert message in builder.build(status=1).stderr
    assert builder.files() == []


def test_a_warning_in_a_users_case_is_no_error(builder):
    builder.write(body="int unused")
    assert "warning" in builder.build().stderr
    assert builder.truth()["status"] == "ok"


@pytest.mark.parametrize("row", ["odd | no-such-cc | | odd-package | |",
                                 "odd | gcc | -fuse-ld=no-such-ld | odd-package | |"])
def test_a_missing_toolchain_is_a_skip_that_names_its_package(builder, row):
    builder.add_row(row)
    builder.build("odd")
    truth = builder.truth(status=77)
    assert (truth["case"], truth["status"]) == ("area/mine:odd", "skip")
    assert "install odd-package" in truth["reason"]


def test_a_skip_ends_once_the_tool_is_installed(builder, tmp_path):
    builder.write("// needs: odd-tool odd-package")
    builder.build()
    assert "install odd-package" in builder.truth(status=77)["reason"]
    (tmp_path / "odd-tool").symlink_to(shutil.which("true"))
    builder.environment["PATH"] += f":{tmp_path}"
    builder.build()
    assert builder.truth()["status"] == "ok"


def test_assembly_for_another_processor_only_is_a_skip(builder):
    builder.source.with_name("mine.vax.S").write_text("halt\n")
    builder.build()
    assert "no assembly for" in builder.truth(status=77)["reason"]


def test_no_compiler_at_all(builder):
    builder.environment["CC"] = "no-such-cc"
    assert "install gcc" in builder.build(status=77).stderr
    assert builder.files() == []


def test_no_make(builder, tmp_path):
    for name in "bash", "realpath", "gcc":
        (tmp_path / name).symlink_to(shutil.which(name))
    builder.environment["PATH"] = str(tmp_path)
    assert "install make" in builder.build(status=77).stderr


def test_an_unknown_build_lists_the_known_ones(builder):
    assert " ".join(BUILDS) in builder.build("gdc", status=2).stderr


def test_check_says_which_toolchains_work(builder, tmp_path):
    builder.add_row("odd | no-such-cc | | odd-package another | |")
    (tmp_path / "tmp").mkdir()
    lines = run(builder.installed / "build-workload", "--check",
                env={**builder.environment, "TMPDIR": str(tmp_path / "tmp")}).stdout.splitlines()
    folders = {path.parent.name for path in builder.installed.glob("lib/*/runtime.yaml")}
    languages = ["c++", *sorted(folders - {"c"})]
    assert [line.split()[0] for line in lines] == ["default", *BUILDS, "odd", *languages]
    odd = lines[-len(languages) - 1]
    assert (lines[0], odd) == ("default yes", "odd no install odd-package another")
    assert os.listdir(tmp_path / "tmp") == []
