"""The workload's real code and source, as verify and run use them."""
import json
from pathlib import Path

import pytest

from support import ROOT, WORKLOADS, flametest, need_tool

CASE = "basics/one-thread"
START = "_start;__libc_start_main;__libc_start_call_main;main"
CHAIN = f"{START};chain_top;chain_middle;chain_leaf"
SOURCE = """\
#include <flametest/workload.h>
#include <stdio.h>
FT_SPINNER(spin_for_real) // line=spinner
// Only this comment says renamed_since.
int main(int argc, char **argv)
{
    ft_start(argc, argv);
    printf("generated_%d\\n", argc);
    ft_gate();
    FT_PHASE ("work", rounds)
        spin_for_real(rounds);
    ft_finish();
}
"""


def verify(case, stack, *options, status):
    return flametest("verify", case, "-", *options, input=f"{stack} 1000\n", status=status)


def result_of(done, name):
    return next(c["result"] for c in json.loads(done.stdout)["checks"] if c["name"] == name)


def write_case(word):
    Path("suite/mine").mkdir(parents=True)
    Path("suite/mine/x.c").write_text(SOURCE)
    Path("suite/mine/x.yaml").write_text(f'checks:\n  - name: none\n    never: ["{word}"]\n')
    return "suite/mine/x.yaml"


@pytest.mark.parametrize("stack, check, result", [
    (CHAIN, "profile/entry-point", "pass"),
    (CHAIN, "profile/call-chain", "pass"),
    (f"[unknown];{CHAIN}", "profile/entry-point", "fail"),
    (CHAIN.removeprefix("_start;"), "profile/entry-point", "fail"),
    (f"{CHAIN};[unknown]", "profile/call-chain", "fail"),
    (CHAIN.replace("chain_top;", ""), "profile/call-chain", "fail"),
    (CHAIN.removesuffix(";chain_leaf"), "profile/call-chain", "fail"),
])
def test_stacks_are_held_against_the_program(stack, check, result):
    assert result_of(verify(CASE, stack, "--json", status=None), check) == result


def test_an_expectation_file_needs_the_workload_named(private_folders):
    expectation, doubled = ROOT / f"expected/{CASE}.yaml", f"{CHAIN};chain_leaf"
    for options, result in ([], "skip"), (["--workload", WORKLOADS / CASE], "fail"):
        done = verify(expectation, doubled, "--json", *options, status=1)
        assert result_of(done, "profile/call-chain") == result
    assert "no ELF program" in verify(CASE, CHAIN, "--workload", expectation, status=2).stderr


@pytest.mark.parametrize("word, says", [
    ("chain_laef", ":3: the workload has no function 'chain_laef'; did you mean 'chain_leaf'"),
    ("chian_*", "no function 'chian_*'"),
    ("renamed_since", "no function 'renamed_since'"),
    ("main@line=spiner", "x.yaml:3: unknown marker 'spiner'"),
    ("main@line=12", "name the line by a marker"),
])
def test_a_misspelt_word_is_refused(private_folders, word, says):
    done = verify(write_case(word), CHAIN, "--workload", WORKLOADS / CASE, status=2)
    assert says in done.stderr


@pytest.mark.parametrize("word", ["qsort", "*memmove*", "abs@plt", "generated_7", "__vdso_time",
                                  "vfs_read@kernel", "inflate@libz.so*", "main@line=spinner"])
def test_a_function_from_elsewhere_is_accepted(private_folders, word):
    done = verify(write_case(word), CHAIN, "--workload", WORKLOADS / CASE, status=None)
    assert done.returncode != 2, done.stderr


@pytest.mark.parametrize("word, status", [("only_a_profiler_knows", 1), ("chain_laef", 2)])
def test_a_name_that_a_profile_lacks_is_not_taken_for_a_slip(private_folders, word, status):
    expectation = write_case(word)
    Path(expectation).write_text(f"checks: [{{name: named, of: [main], stack: [{word}]}}]")
    verify(expectation, CHAIN, "--workload", WORKLOADS / CASE, status=status)


def test_a_misspelt_function_ends_a_run_with_2(bpf, private_folders):
    write_case("spin_for_reel")
    done = flametest("run", "mine", "--suite", "suite", status=2)
    assert "did you mean 'spin_for_real'" in " ".join(done.stdout.split())


RUST_START = f"{START};std::rt::lang_start_internal"
HASH = "h0123456789abcdef"


@pytest.mark.parametrize("spelt", [
    ["workload::main", "workload::call_closure", "workload::main::{{closure}}",
     "<alloc::vec::Vec<T> as workload::Stir>::stir"],
    [f"workload::main::{HASH}", f"workload::call_closure::{HASH}",
     f"workload::main::_$u7b$$u7b$closure$u7d$$u7d$::{HASH}",
     f"_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$workload..Stir$GT$::stir::{HASH}"],
    [f"_ZN8workload4main17{HASH}E", f"_ZN8workload12call_closure17{HASH}E.llvm.12",
     f"_ZN8workload4main28_$u7b$$u7b$closure$u7d$$u7d$17{HASH}E",
     f"_ZN59_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$workload..Stir$GT$4stir17{HASH}E"],
], ids=["demangled", "as C++", "mangled"])
def test_stacks_in_rust_are_held_against_the_program_however_they_are_spelt(spelt):
    need_tool("rustc")
    frames = dict(zip("mcks?", [*spelt, "[unknown]"]))
    for letters, result in [("mcks", "pass"), ("mmcks", "fail"), ("mckss", "fail"),
                            ("mcs", "fail"), ("mkcs", "fail"), ("mcks?", "fail")]:
        stack = ";".join([RUST_START, *map(frames.get, letters)])
        done = verify("rust/escaped-names", stack, "--json", status=None)
        assert result_of(done, "profile/call-chain") == result, stack
