"""The linter that keeps includes going one way."""
import subprocess
import sys
from pathlib import Path

import pytest

LAYERS = Path(__file__).resolve().parent.parent / "layers.py"


@pytest.mark.parametrize("source, included, is_allowed", [
    ("harness/judge/a.c", '"harness/model/result.h"', True),
    ("harness/cli/a.c", '"lib/text.h"', True),
    ("harness/judge/tests/a_test.c", '"harness/suite/suite.h"', True),
    ("harness/judge/a.c", '"harness/suite/suite.h"', False),
    ("harness/judge/a.c", '"../suite/suite.h"', False),
    ("harness/judge/a.c", "<harness/suite/suite.h>", False),
    ("harness/model/a.h", '"harness/formats/formats.h"', False),
    ("harness/run/a.c", '"harness/report/report.h"', False),
    ("harness/report/a.c", '"harness/cli/commands.h"', False),
    ("lib/tests/a_test.c", '"harness/model/result.h"', False),
    ("bpf/a.c", '"workloads/lib/flametest/protocol.h"', False),
    ("harness/new/a.c", '"lib/text.h"', False),
])
def test_an_include_goes_only_downwards(tmp_path, source, included, is_allowed):
    for name, text in [("harness/suite/suite.h", ""), (source, f"#include {included}\n")]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    done = subprocess.run([sys.executable, LAYERS, source], cwd=tmp_path, capture_output=True,
                          text=True)
    assert (done.returncode == 0) == is_allowed
    assert is_allowed or done.stderr.startswith(source)
