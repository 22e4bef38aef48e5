"""make install and uninstall, and what runs an installation: a user, the action, a guest."""
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from support import BUILD, RECORD, ROOT, WORKLOADS, flametest, need_tool, run

VERSION = (ROOT / "VERSION").read_text().strip()
SUBCOMMANDS = re.findall(r"^  ([a-z]+) ", flametest("--help").stdout, re.M)
COMMANDS = [f"flametest {name}" for name in SUBCOMMANDS] + ["flametest-record"] * RECORD.exists()
PROFILER = ["--profiler", "sigprof-guarded"]  # it needs no privileges


def make(target, *settings, **options):
    return run("make", "-C", ROOT, "--old-file=all", f"BUILD={BUILD}", target, *settings, **options)


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()}


def results(folder):
    cases = json.loads(Path(folder, "results.json").read_text())["cases"]
    return {case["id"]: case["result"] for case in cases}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that was made under a strict umask, and then moved."""
    folder = tmp_path_factory.mktemp("installed")
    make("install", f"DESTDIR={folder}/with space", "PREFIX=/opt/ft", umask=0o077)
    return (folder / "with space/opt/ft").rename(folder / "moved")


@pytest.fixture
def own_suite(tmp_path):
    for folder, suffix in ("workloads", "c"), ("expected", "yaml"):
        (tmp_path / "suite/mine").mkdir(parents=True, exist_ok=True)
        text = (ROOT / folder / f"basics/one-thread.{suffix}").read_text()
        (tmp_path / f"suite/mine/own.{suffix}").write_text(text.replace("chain_", "own_"))
    return tmp_path / "suite"


def test_workloads_are_installed_byte_for_byte(prefix):
    installed = prefix / "lib/flametest/workloads"
    built = {path for path in files_under(WORKLOADS) if not re.search(r"/\.(?!debug/)", f"/{path}")}
    assert files_under(installed) == built
    assert Path("symbols/debuglink+debug") in built
    assert Path("shipped/stale-debug-file+files/.debug/library.debug") in built
    for path in built:
        assert (installed / path).read_bytes() == (WORKLOADS / path).read_bytes(), path


def test_everyone_can_read_it_and_nothing_leads_out_of_it(prefix, cache_of_builds):
    for path in prefix.rglob("*"):
        assert path.resolve().is_relative_to(prefix), path
        assert path.stat().st_mode & 0o777 in (0o644, 0o755), path
    cases = json.loads(run(prefix / "bin/flametest", "list", "--json").stdout)
    assert len(cases) == len(json.loads(flametest("list", "--json").stdout))
    assert all(Path(case["path"]).is_relative_to(prefix if case["built"] else cache_of_builds)
               for case in cases)


def test_every_link_of_the_manual_leads_to_an_installed_file(prefix):
    links = [page.parent / target for page in (prefix / "share/doc/flametest").rglob("*.md")
             for target in re.findall(r"]\((?!https?:)([^)#]+)", page.read_text())]
    assert len(links) > 100
    assert [link for link in links if not link.exists()] == []


def test_it_runs_bundled_cases_further_builds_and_own_cases(prefix, own_suite):
    cases = ["basics/one-thread", "basics/one-thread:no-pie", "mine/own"]
    run(prefix / "bin/flametest", "run", *cases, *PROFILER, "--suite", own_suite, "--out", "out")
    assert results("out") == dict.fromkeys(cases, "pass")


def test_own_case_builds_with_pkg_config(prefix, own_suite, monkeypatch):
    monkeypatch.setenv("PKG_CONFIG_PATH", str(prefix / "lib/pkgconfig"))
    assert run("pkg-config", "--modversion", "flametest-workload").stdout.strip() == VERSION
    flags = run("pkg-config", "--cflags", "--libs", "flametest-workload").stdout.split()
    run("gcc", "-O2", "-g", '-DFT_CASE="mine/own"', "-o", "own", own_suite / "mine/own.c", *flags)
    run("./own", "--cpu-ms", 10, "--truth", "truth.json")
    truth = json.loads(Path("truth.json").read_text())
    assert (truth["case"], truth["status"]) == ("mine/own", "ok")


def test_uninstall_leaves_only_what_is_not_ours(prefix, tmp_path):
    copy = shutil.copytree(prefix, tmp_path / "copy")
    (copy / "bin/flametest-of-a-neighbour").touch()
    make("uninstall", f"PREFIX={copy}")
    assert files_under(copy) == {Path("bin/flametest-of-a-neighbour")}
    assert not list(copy.rglob("flametest"))


def test_a_relative_prefix_is_refused(tmp_path):
    done = make("install", f"DESTDIR={tmp_path}/", "PREFIX=~/.local", status=2)
    assert "PREFIX must be an absolute path" in done.stderr


def test_the_package_has_the_version_of_the_commands():
    assert flametest("--version").stdout == f"flametest {VERSION}\n"
    assert (ROOT / "debian/changelog").read_text().startswith(f"flametest ({VERSION}) ")


def options_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text)) - {"--help"}


def options_in_help(prefix, command):
    program, *words = command.split()
    text = run(prefix / "bin" / program, *words, "--help").stdout
    options = options_in(" ".join(re.findall(r"^  (?:-., )?--\S+", text, re.M)))
    assert options
    return options


@pytest.mark.parametrize("command", COMMANDS)
def test_man_page_has_the_options_of_help(prefix, command):
    need_tool("groff")
    program, *words = command.split()
    page = prefix / f"share/man/man1/{program}.1"
    assert run("groff", "-man", "-ww", "-z", page).stderr == ""
    heading = f"SS {words[0]}" if words else "SH OPTIONS"
    section = page.read_text().split(f"\n.{heading}\n")[1].split("\n.S")[0]
    tags = " ".join(re.findall(r"^\.TP\n(.*)", section, re.M)).replace("\\-", "-")
    assert options_in(tags) == options_in_help(prefix, command)


def complete(prefix, line):
    """What bash offers at the end of the line."""
    program = line.split()[0]
    words = re.findall(r"[:=]|[^ :=]+", line) + [""] * line.endswith(" ")
    script = f"""
        PATH={prefix}/bin:$PATH
        . /usr/share/bash-completion/bash_completion
        . {prefix}/share/bash-completion/completions/{program}
        COMP_LINE={shlex.quote(line)} COMP_POINT={len(line)}
        COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
        read -r _ _ function _ < <(complete -p {program})
        $function {program}
        printf '%s\\n' "${{COMPREPLY[@]}}"
    """
    return set(run("bash", "-c", script).stdout.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_completion_has_the_options_of_help(prefix, command):
    assert complete(prefix, f"{command} --") >= options_in_help(prefix, command)


@pytest.mark.parametrize("line, offered", [
    ("flametest ", {*SUBCOMMANDS, "--help", "--version"}),
    ("flametest run --strict basics/one-t", {"basics/one-thread"}),
    ("flametest run basics/one-thread:no-p", {"no-pie"}),
    ("flametest list --suite suite mi", {"mine", "mine/own"}),
    ("flametest run --profiler perf-d", {"perf-dwarf"}),
    ("flametest run --mode=a", {"attach"}),
    ("flametest run --jobs ", set()),
    ("flametest report su", {"suite"}),
])
def test_completion(prefix, own_suite, line, offered):
    assert complete(prefix, line) == offered


def action(monkeypatch, status=0, **inputs):
    """Runs the action's step as GitHub would, but with nothing to install or build."""
    Path("tools").mkdir(exist_ok=True)
    stand_ins = {"make": "", "apt-get": "exit 1", "dpkg-query": "echo installed", "id": "echo 1000",
                 "sudo": 'echo "$@" >>"${0%/*}/sudo.log"; [ "$1" != -H ] || shift\n'
                         'exec env -i PATH=/usr/bin:/bin HOME="${0%/*}/root" "$@"'}
    for name, body in stand_ins.items():
        Path("tools", name).write_text(f"#!/bin/sh\n{body}\n")
        Path("tools", name).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("tools").resolve()), prepend=":")
    described = yaml.safe_load((ROOT / "action.yml").read_text())
    (step,) = described["runs"]["steps"]
    for variable, expression in step["env"].items():
        name = re.fullmatch(r"\$\{\{ inputs\.(\w+) \}\}", expression)[1]
        monkeypatch.setenv(variable, inputs.get(name, described["inputs"][name]["default"]))
    for variable, path in {"GITHUB_ACTION_PATH": ROOT, "FLAMETEST_BUILD": BUILD,
                           "GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary"}.items():
        monkeypatch.setenv(variable, str(Path(path).resolve()))
    done = run("bash", "-ec", step["run"], status=status)
    assert Path("output").read_text().endswith(f"status={status}\n")
    return done


def test_action_runs_shards_and_merges_them(monkeypatch):
    shared = {"profiler": PROFILER[1], "select": "basics/one-thread unwinding/tail-c*"}
    action(monkeypatch, shard="1/2", out="runs/1", **shared)
    action(monkeypatch, merge="runs", status=3)
    action(monkeypatch, shard="2/2", out="runs/2", **shared)
    Path("summary").unlink()
    action(monkeypatch, merge="runs")
    assert "tail-calls" in Path("summary").read_text().replace("\\", "")


def test_action_hunts(monkeypatch):
    action(monkeypatch, hunt="0.001", select="basics", profiler=PROFILER[1], out="found", status=3)
    assert json.loads(Path("found/hunt.json").read_text())["findings"] == []
    assert "needs kernel: host" in action(monkeypatch, hunt="1", kernel="x", status=2).stderr


def test_action_hands_the_jobs_environment_through_sudo(monkeypatch):
    job = {"MY_TOKEN": "it's a\n$secret", "LD_LIBRARY_PATH": "/my/lib", "RUSTUP_HOME": "/my/rustup"}
    for name, value in job.items():
        monkeypatch.setenv(name, value)
    Path("mine.yaml").write_text(
        "launch: [sh, -c, 'env -0 >seen', '{command}']\n")
    action(monkeypatch, profiler="mine.yaml", select="basics", status=3)
    seen = dict(line.split("=", 1) for line in Path("seen").read_text().split("\0") if line)
    assert {name: seen[name] for name in job} == job
    assert seen["HOME"] == str(Path("tools/root").resolve()) and "XDG_CACHE_HOME" not in seen
    assert "secret" not in Path("tools/sudo.log").read_text()


def test_action_keeps_inputs_from_the_shell(monkeypatch):
    done = action(monkeypatch, arguments="--hz\n$(touch x); *\n", status=2)
    assert "'$(touch x); *'" in done.stderr
    assert not Path("x").exists()


@pytest.mark.parametrize("options, message", [
    (["--kernel", "/no/such/image"], "there is no such kernel image"),
    (["--kernel", "taken/file.deb"], "is not a Debian package"),
    (["--arch", "sparc"], "--arch takes amd64 or arm64"),
    (["--files", "absent"], "absent is not a folder"),
    (["--out", "taken"], "taken is not empty"),
    (["--kernel"], "Usage:"),
])
def test_boot_refuses_bad_usage_before_it_downloads(prefix, options, message):
    Path("taken").mkdir()
    Path("taken/file.deb").write_text("text")
    done = run(ROOT / "ci/machines/boot", "--prefix", prefix, "--cache", "cache", "--out", "out",
               *options, status=2)
    assert message in done.stderr
    assert not Path("cache").exists()
