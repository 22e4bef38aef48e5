"""Hunts each bundled profiler of native code that is installed. Arguments after "--" go to
`flametest hunt`."""
import contextlib
import subprocess
import sys

import yaml

from .matrix import each_usable, parse_arguments
from .suite_run import ADAPTERS


def claims_native_code(adapter: str) -> bool:
    settings = yaml.safe_load((ADAPTERS / f"{adapter}.yaml").read_text())
    return "native" in settings.get("runtimes", ["native"])


def main() -> int:
    build, adapters, passed_on = parse_arguments(__doc__)
    with contextlib.closing(each_usable(build, filter(claims_native_code, adapters))) as usable:
        return max((subprocess.run([build / "bin/flametest", "hunt", "--profiler", adapter,
                                    "--out", build / "hunts" / adapter, *passed_on]).returncode
                    for adapter in usable), default=3)


if __name__ == "__main__":
    sys.exit(main())
