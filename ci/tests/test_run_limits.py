"""A limit of flametest is never a failure of the profiler."""
import resource

import pytest

from runs import CONTROL, PLAIN_CASE, RECORD_COMMAND, Run, write_adapter

FILE_BYTES = 32 << 20
HUGE_SAMPLE = "printf 'main;'; head -c 40M /dev/zero | tr '\\0' x; echo ' 1'"


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_BYTES, FILE_BYTES))


def run_with_more_output(script, status):
    """The profiler prints a right profile and, outside the control, then runs `script`."""
    record = RECORD_COMMAND.replace("{profile}", "{tmp}/p.folded")
    adapter = write_adapter(launch=["sh", "-c", f"""{record} -- "$@" && cat {{tmp}}/p.folded &&
        case $1 in *{CONTROL}) ;; *) {script} ;; esac""", "sh", "{command}"])
    return Run(PLAIN_CASE, "--profiler", adapter, status=status, preexec_fn=limit_files)


def test_a_huge_name_is_judged():
    assert run_with_more_output(HUGE_SAMPLE, status=0).result(PLAIN_CASE) == "pass"


@pytest.mark.parametrize("script, limit", [
    ("yes 'a;' | head -n 300000 | tr -d '\\n'; echo 'a 1'", "limit of 262144 frames"),
    ("head -c 40M /dev/zero >{tmp}/raw", "limit of 32.0"),
    ("yes 'main;work 1' | head -c 40M", "limit of 32.0"),
], ids=["reading", "a-file", "printing"])
def test_a_case_that_meets_a_limit_is_broken(script, limit):
    run = run_with_more_output(script, status=3)
    assert run.result(PLAIN_CASE) == "broken"
    assert run.failed(PLAIN_CASE) == set()
    assert limit in run.check(PLAIN_CASE, "profiler-survives")["message"]
