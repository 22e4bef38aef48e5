"""Hunts each bundled profiler of native code that is installed. Arguments after "--" go to
`flametest hunt`."""
import contextlib
import subprocess
import sys

from .profilers import each_usable, parse_arguments
from .suite_run import describe_adapters


def main() -> int:
    choice = parse_arguments(__doc__)
    bundled = describe_adapters(choice.build)
    adapters = [name for name in choice.adapters if "native" in bundled[name]["runtimes"]]
    with contextlib.closing(each_usable(choice, adapters)) as usable:
        return max((subprocess.run([choice.build / "bin/flametest", "hunt", "--profiler", adapter,
                                    "--out", choice.build / "hunts" / adapter,
                                    *choice.passed_on]).returncode
                    for adapter in usable), default=3)


if __name__ == "__main__":
    sys.exit(main())
