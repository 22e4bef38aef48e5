"""ci/setup asks for packages by the names that the system has for them. apt is a stand-in here."""
import os
from pathlib import Path

import pytest

from support import ROOT, run

STAND_INS = {
    "dpkg-query": "exit 1",
    "sudo": 'exec "$@"',
    "uname": 'test "$1" = -m && echo x86_64 || echo 6.8.0-1-azure',
    "apt-get": 'printf "%s\\n" "$@" >asked',
    "apt-cache": '''test "$1" = depends && exec echo "  Depends: $GCC"
                    printf "%s\\n" $KNOWN | grep -q "$2" && echo "  Candidate: 1"''',
}


def ask(*groups, **environment):
    for name, script in STAND_INS.items():
        Path(name).write_text(f"#!/bin/sh\n{script}\n")
        Path(name).chmod(0o755)
    run(ROOT / "ci/setup", *groups, env={"PATH": f"{os.getcwd()}:/usr/bin:/bin", **environment})
    return set(Path("asked").read_text().split())


@pytest.mark.parametrize("gcc, known, wanted, unwanted", [
    ("gcc-12", "linux-perf chromium libssl3",
     {"gcc-12-multilib", "linux-perf", "chromium", "libssl3", "libgoogle-perftools4"}, set()),
    ("gcc-14", "linux-perf libssl3t64 libgoogle-perftools4t64",
     {"gcc-14-multilib", "libssl3t64", "libgoogle-perftools4t64"}, {"libssl3"}),
    ("gcc-13", "linux-tools-6.8.0-1-azure libssl3t64",
     {"gcc-13-multilib", "linux-tools-6.8.0-1-azure"}, {"linux-perf", "chromium"}),
    ("gcc-11", "", {"linux-tools-generic", "libssl3"}, {"linux-perf", "libclang-rt-dev"}),
], ids=["Debian 12", "Debian 13", "Ubuntu 24.04", "Ubuntu 22.04 in a container"])
def test_packages_get_their_local_names(gcc, known, wanted, unwanted):
    asked = ask(GCC=gcc, KNOWN=known)
    assert wanted | {"g++"} <= asked and not unwanted & asked


def test_a_suite_names_its_own_toolchains():
    for name, tool in ("absent", "no-such-tool"), ("present", "sh"):
        Path(f"my suite/lib/{name}").mkdir(parents=True)
        Path(f"my suite/lib/{name}/runtime.yaml").write_text(
            f"\ufeffpackages:  # Debian's\n  - '{name}-package'\ntool: {tool}", newline="\r\n")
    assert {name for name in ask("my suite") if "package" in name} == {"absent-package"}
