"""What the cases in JavaScript expect of stacks: lines as V8 gives an Error, and exact calls."""
import json
import os
from pathlib import Path

import pytest
import yaml

from support import ROOT, flametest, need_tool, run

# Prints a folded stack at each call of the library's spin.
TRACER = """
const library = require(process.argv[1] + '.files/node_modules/flametest.js');
const { spin } = library;
Error.stackTraceLimit = Infinity;
Error.prepareStackTrace = (_, sites) => sites.reverse().map((site) =>
    `${site.getFunctionName() || 'anonymous'} (${site.getFileName()}:${site.getLineNumber()})`);
library.spin = function traced(rounds) {
    const callers = new Error().stack.slice(0, -1);
    if (rounds > 1) require('fs').writeSync(1, `${callers.join(';')};spin 500\\n`);
    return spin(rounds);
};
"""


@pytest.mark.parametrize("case, build", [
    ("cons-strings", ""), ("deoptimisation", ""), ("names-outside-ascii", ""),
    ("on-stack-replacement", ""), ("optimised-positions", "24"), ("tier-baseline", "24")])
def test_v8_is_on_the_marked_lines(case, build):
    need_tool("node")
    program, expectation = Path(case).resolve(), ROOT / f"expected/node/{case}.yaml"
    run(ROOT / "workloads/build-workload", ROOT / f"workloads/node/{case}.js", program, build)
    Path("tracer.js").write_text(TRACER)
    traced = run(program, "--cpu-ms", 60, status=None,
                 env={**os.environ, "NODE_OPTIONS": "--require ./tracer.js"})
    if traced.returncode == 77:
        pytest.skip(traced.stderr)
    assert traced.returncode == 0, traced.stderr
    done = flametest("verify", f"node/{case}", "-", "--json", input=traced.stdout, status=None)
    results = {check["name"]: check["result"] for check in json.loads(done.stdout)["checks"]}
    on_lines = [check["name"] for check in yaml.safe_load(expectation.read_text())["checks"]
                if "@line=" in str(check)]
    assert on_lines and {results[name] for name in on_lines} == {"pass"}, done.stdout


def test_a_case_that_only_steers_the_compilers_has_exact_calls():
    """tiers.js makes functions from texts, and calls them through a table."""
    need_tool("node")
    run(ROOT / "workloads/build-workload", ROOT / "workloads/node/tier-baseline.js", "tiered")
    rows = [line.split("\t") for line in Path("tiered.calls").read_text().splitlines()]
    assert ["open"] not in rows
    assert {row[0] for row in rows if row[-1] == "@work"} == {"calls"}
