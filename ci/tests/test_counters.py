"""Counters that are not there, and what a page must show for them to be 0."""
import json
from pathlib import Path

import pytest

from support import flametest

ADAPTER = """\
name: agent
launch: [agent, "{command}", "{profile}", "{counters}"]
counters:
  names: {cache.misses: elf_cache.miss, cache.hits: elf_cache.hit}
"""


@pytest.mark.parametrize("page, says", [
    ("cache_hits_total 500\nrequests_in_flight 0\n", None),
    ("otelcol_cache_misses_total 500\n", "only with a prefix"),
    ("cache_hits_total 500\notelcol_cache_misses_total 500\n", "only with a prefix"),
    ("parsed_files_total 500\n", "nothing shows"),
    ("cache_hits_total 0\n", "nothing shows"),
    ("", "was empty")])
def test_a_counter_that_is_not_there(page, says):
    Path("agent.yaml").write_text(ADAPTER)
    Path("page").write_text(page)
    Path("profile").write_text("main;work 400\n")
    Path("case.yaml").write_text("""checks:
      - {name: whole, of: [work], stack: [main, work]}
      - {name: parsed-once, level: should, counter: elf_cache.miss, at_most: 19}\n""")
    done = flametest("verify", "case.yaml", "profile", "--profiler", "./agent.yaml", "--counters",
                     "page", "--json", status=3 if says else 0)
    check = json.loads(done.stdout)["checks"][1]
    assert check["result"] == ("broken" if says else "pass")
    assert (says or "it is 0") in check["message"]
