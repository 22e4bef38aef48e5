"""Hunts each bundled profiler of native code that is installed. Arguments after "--" go to
`flametest hunt`."""
import contextlib
import subprocess
import sys

import yaml

from .profilers import each_usable, parse_arguments
from .suite_run import ADAPTERS


def claims_native_code(adapter: str) -> bool:
    settings = yaml.safe_load((ADAPTERS / f"{adapter}.yaml").read_text())
    return "native" in settings.get("runtimes", ["native"])


def main() -> int:
    choice = parse_arguments(__doc__)
    adapters = filter(claims_native_code, choice.adapters)
    with contextlib.closing(each_usable(choice, adapters)) as usable:
        return max((subprocess.run([choice.build / "bin/flametest", "hunt", "--profiler", adapter,
                                    "--out", choice.build / "hunts" / adapter,
                                    *choice.passed_on]).returncode
                    for adapter in usable), default=3)


if __name__ == "__main__":
    sys.exit(main())
