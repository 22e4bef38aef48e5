"""The builds of a runtime: finding versions, choosing cases, and what a run says of each."""
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from runs import MOCKS, Run, write_adapter
from support import ROOT, flametest, need_tool, run

SUITE = ["--suite", "suite"]
BUILDER = ROOT / "workloads/build-workload"
LIBRARY = Path("suite/lib/perl")
CONTROL, CASE = "perl/control", "perl/through-eval"
SOURCE, EXPECTATION = Path(f"suite/{CASE}.pl"), Path(f"suite/{CASE}.yaml")
RUNTIMES = os.environ.get("FLAMETEST_RUNTIMES", "")
TABLE = """
7    | 7    |       | conda-forge::perl=7.1  | | old
9    | 9    |       |                        | |
10   | 10   |       | conda-forge::perl=10.2 | |
10t  | 10t  |       |                        | |
11   | 11   |       |                        | |
odd  |      | oddly |                        | |
"""


def append(path, text):
    path.write_text(path.read_text() + text)


def install(path, version):
    """A Perl that says that it is this version."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f'#!/bin/sh\n[ "$1" != --number ] || exec echo {version}\n'
                          f'exec {shutil.which("perl")} "$@"\n')
    Path(path).chmod(0o755)


def profile_with(script=""):
    """The script sees the name of the build in $build."""
    write_adapter(launch=["sh", "-c", f'build=${{4##*.}}; {script}\nexec "$@"', "sh",
                          "{interpreter}", f"-I{MOCKS}", "-MSampler={hz},{profile}", "{command}"],
                  runtimes=["perl"], lacks=["pids", "modules"])


@pytest.fixture(autouse=True)
def suite(monkeypatch):
    """The machine's Perl is 9.4, and it has 7 and 10t in one place and 11 in another."""
    need_tool("perl")
    shutil.copytree(ROOT / "ci/tests/perl-suite", "suite")
    (LIBRARY / "builds.txt").write_text(TABLE)
    manifest, steps, library = (LIBRARY / name
                                for name in ("runtime.yaml", "build.mk", "flametest.pm"))
    manifest.write_text(manifest.read_text().replace("tool: perl", f"tool: {Path.cwd()}/bin/perl")
                        + "versions_at: [~/perls/%.*/perl]\n")
    steps.write_text(steps.read_text().replace(
        "\trequire(", "\t\\$$flametest::release = '$$tool_version'; # $(own_flags)\n\trequire(")
        + 'print_version = "$$tool" --number\n')
    library.write_text(library.read_text().replace("sprintf('%vd', $^V)", "$flametest::release"))
    monkeypatch.setenv("FLAMETEST_RUNTIMES", "installed")
    monkeypatch.setenv("HOME", os.getcwd())
    install("bin/perl", "9.4")
    install("installed/perl-7/bin/perl", "7.1")
    install("installed/perl-10t/bin/perl", "10.3t")
    install("perls/10.0/perl", "10.0t")  # its path promises what it is not
    install("perls/11.2/perl", "11.2")
    profile_with()


def listed(*arguments):
    return [line.split()[0] for line in flametest("list", *SUITE, *arguments).stdout.splitlines()]


def judge(*arguments, status=0):
    return Run(*SUITE, "--profiler", "adapter.yaml", *arguments, status=status)


def builds_of(case, *names):
    return [f"{case}:{name}" for name in names]


def test_a_default_run_has_every_control_and_the_builds_that_show_a_bug():
    append(SOURCE, "# since: 9\n# until: 10\n")
    append(EXPECTATION, "shows_on: [10t]\n")
    controls = [CONTROL, *builds_of(CONTROL, 7, 9, 10, "10t", 11, "odd")]
    assert listed("perl") == [*controls, CASE, f"{CASE}:10t"]
    assert listed(CONTROL, CASE) == [CONTROL, CASE]
    assert listed(CASE, "--all-builds") == [CASE, *builds_of(CASE, 9, 10, "10t", "odd")]
    append(EXPECTATION, "builds: [odd]\n")
    assert listed(f"{CASE}:*") == builds_of(CASE, "10t", "odd")


@pytest.mark.parametrize("directive, key, message", [
    ("# since: soon", "", r"through-eval.pl:\d+: `since` and `until` each take one version"),
    ("", "shows_on: [12]", r"through-eval.yaml:\d+: unknown build '12'; the builds are: 7, 9"),
    ("# since: 9", "shows_on: [7]", r"through-eval.yaml:\d+: .* leaves out the build 7"),
])
def test_a_mistake_is_refused_with_its_place(directive, key, message):
    append(SOURCE, directive)
    append(EXPECTATION, key)
    assert re.search(message, flametest("list", *SUITE, status=2).stderr)


@pytest.mark.parametrize("directive, build, release", [
    ("", [], "'9.4'; # \n"), ("", ["odd"], "'9.4'; # oddly"), ("", ["10t"], "'10.3t'"),
    ("# since: 10", [], "'11.2'"), ("# since: 10", ["odd"], "'11.2'"), ("# until: 8", [], "'7.1'"),
])
def test_the_builder_finds_a_tool_that_will_do(directive, build, release):
    append(SOURCE, directive)
    run(BUILDER, SOURCE, "built/it", *build)
    assert release in Path("built/it").read_text()


def test_a_chosen_tool_that_is_too_old_is_not_replaced(monkeypatch):
    append(SOURCE, "# since: 10")
    monkeypatch.setenv("FT_PERL", "bin/perl")
    run(BUILDER, SOURCE, "built/it")
    assert "it needs perl 10 or later, and bin/perl is 9.4" in run("built/it", status=77).stderr


def test_a_run_says_what_ran_and_what_did_not():
    done = judge(CONTROL, *builds_of(CONTROL, 9, 10, 11))
    missing, same, other = (done.cases[case] for case in builds_of(CONTROL, 10, 9, 11))
    assert missing["result"] == "skip" and "perl 10: run `ci/setup runtimes`" in missing["message"]
    assert (same["result"], same["deferred_to"]) == ("skip", CONTROL)
    assert (other["result"], other["runtime_version"]) == ("pass", "11.2")
    assert other["command"].startswith("env FLAMETEST_RUNTIMES=installed ")
    assert re.search(r"Runtimes: +perl 9.4, 11.2\n", done.stdout)
    shutil.move("out", "before")

    install("bin/perl", "9.5")
    assert judge(f"{CONTROL}:9").result(f"{CONTROL}:9") == "pass"
    assert f"perl 9.5, was 9.4** ({CONTROL})" in flametest("diff", "before", "out",
                                                           status=None).stdout


def test_a_control_that_fails_in_one_build_speaks_for_its_cases():
    profile_with('[ "$build" != 11 ] || exit 9')
    done = judge(f"{CASE}:11", f"{CASE}:7", status=1)
    assert {case: entry["result"] for case, entry in done.cases.items()} == {
        CONTROL: "pass", f"{CONTROL}:7": "pass", f"{CONTROL}:11": "fail",
        f"{CASE}:7": "pass", f"{CASE}:11": "skip"}
    assert done.cases[f"{CASE}:11"]["rounds"] == 0

    Path("known").write_text("claims: perl launch\ncause: it is too new\n"
                             f"  {CONTROL} profiler-survives: fail, if perl >= 11\n")
    judge(f"{CASE}:11", f"{CASE}:7", "--baseline", "known")


def test_a_crash_beside_a_lost_control_is_not_excused():
    """In system mode a case does not wait for the control of its build."""
    Path("Sampler.pm").write_text((MOCKS / "Sampler.pm").read_text().split("END {")[0] + r"""
sub stop {  # as perf script prints samples, which gives them pids
    setitimer(ITIMER_PROF, 0);
    open my $file, '>', "$path.$$" or die $!;
    for my $stack (keys %counts) {
        my @frames = map { "\t1 $_ (perl)\n" } reverse split ';', $stack;
        print {$file} join('', "perl $$/$$ cpu-clock:\n", @frames, "\n") x $counts{$stack};
    }
}
1;
""")
    library = LIBRARY / "flametest.pm"
    library.write_text(library.read_text().replace(
        "pass_gate('end');", "if (defined &Sampler::stop) {"
        " kill KILL => $$ if $case =~ /:11$|control:7$/; Sampler::stop() } pass_gate('end');"))
    write_adapter(system=["sh", "-c", "echo ready; exec sleep 600"], ready={"output": "ready"},
                  environment={"PERL5OPT": "-MSampler={hz},{profile}", "PERL5LIB": os.getcwd()},
                  profiles="{profile}.*", runtimes=["perl"], lacks=["modules"])
    done = judge(f"{CASE}:11", f"{CASE}:7", status=1)
    assert done.failed(f"{CASE}:11") == done.failed(f"{CONTROL}:11") == {"workload-survives"}
    assert done.cases[f"{CASE}:7"]["deferred_to"] == f"{CONTROL}:7"


def test_from_broken_to_pass_is_a_fix():
    profile_with("exit 9")
    judge(CONTROL, status=3)
    shutil.move("out", "before")
    profile_with()
    judge(CONTROL)
    assert f"Fixed\n\n- **{CONTROL}**" in flametest("diff", "before", "out", status=None).stdout


def test_only_the_missing_versions_are_installed(monkeypatch):
    Path("bin/micromamba").write_text('#!/bin/sh\necho "$*" >>asked\n')
    Path("bin/micromamba").chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path.cwd()}/bin:{os.environ['PATH']}")
    said = run(ROOT / "ci/runtimes", "suite", status=1).stderr
    assert re.search(r"could not be installed.* perl-10\b", said)
    [asked] = [line for line in Path("asked").read_text().splitlines() if "perl=" in line]
    assert asked.endswith(f"--prefix {Path.cwd()}/installed/perl-10 --override-channels "
                          "--channel conda-forge perl=10.2")


@pytest.mark.parametrize("case, launcher", [("python/control:embedded", "/usr/bin/python3"),
                                            ("node/control:22", "node")])
def test_a_launcher_with_an_interpreter_of_its_own_skips_another_build(case, launcher, monkeypatch):
    monkeypatch.setenv("FLAMETEST_RUNTIMES", RUNTIMES)
    need_tool(launcher)
    if run(launcher, "--version").stdout.startswith(f"v{case[-2:]}."):
        pytest.skip("that is the machine's own version")
    flametest("run", case, "--dry-run")
    program = json.loads(flametest("list", "--json", case).stdout)[0]["path"]
    if not Path(program).read_bytes().startswith(b"#!"):
        pytest.skip("this machine lacks that build")
    assert "start {interpreter}" in run(launcher, program, status=77).stderr


# The launcher, its comment sign, a workload, and the arguments with which it seems to be a version.
SCRIPTS = {
    "py": ("/usr/bin/python3", "#", "print('it ran')\n", lambda version: [
        "-c", f"import flametest, runpy, sys; sys.version_info = {version}; "
              "runpy.run_path('built/it', run_name='__main__')"]),
    "js": ("node", "//", "console.log('it ran');\n", lambda version: [
        "-e", "Object.defineProperty(process.versions, 'node', "
              f"{{ value: {list(version)}.join('.') }}); require('./built/it')"]),
}


@pytest.mark.parametrize("suffix", SCRIPTS)
def test_a_launcher_with_an_interpreter_of_its_own_is_held_to_since_and_until(suffix, monkeypatch):
    launcher, comment, body, pretending = SCRIPTS[suffix]
    need_tool(launcher)
    source = Path(f"suite/perl/span.{suffix}")
    source.write_text(f"{comment} since: 2.9\n{comment} until: 99.1\n{body}")
    run(BUILDER, source, "built/it")
    monkeypatch.setenv("PYTHONPATH", "built/it.files")
    for version in (2, 9, 0), (2, 10, 0), (99, 1, 7):
        assert run(launcher, *pretending(version)).stdout == "it ran\n"
    for version in (2, 8, 30), (99, 2, 0), (100, 0, 0):
        done = run(launcher, *pretending(version), status=77)
        assert re.search(r"2.9 or later, up to 99.1, .*; start \{interpreter\}", done.stderr)
        assert done.stdout == ""
