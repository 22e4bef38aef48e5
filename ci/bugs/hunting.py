"""Whether `flametest hunt` finds a bug by itself, with no case to lead it there."""
import json
import shutil
import signal
import subprocess
from pathlib import Path

from .trial import run_trial
from .variants import BugsError

KINDS = ["unwinding", "naming", "mapping"]  # those that a generated program can show


def hunt_down(flametest: Path, out: Path, options: list[str]) -> tuple[bool, str]:
    """Stops at the first confirmed finding. That counts only if the unchanged profiler passes it,
    and so is due to the bug. Returns that, and a line about the hunt."""
    shutil.rmtree(out, ignore_errors=True)
    with subprocess.Popen([flametest, "hunt", "--out", out, *options], stdout=subprocess.PIPE,
                          text=True, errors="replace") as hunt:
        assert hunt.stdout
        if any(" shrinking " in line for line in hunt.stdout):
            hunt.send_signal(signal.SIGINT)
        hunt.communicate()
    if not (out / "hunt.json").exists():
        raise BugsError(f"flametest hunt exited with {hunt.returncode}, and wrote no summary")

    summary = json.loads((out / "hunt.json").read_bytes())
    effort = f"{summary['seconds']:3.0f} s, {summary['programs']:3} programs"
    if not summary["findings"]:
        return False, f"{effort}, from seed {summary['seed']}"
    finding = summary["findings"][0]
    unchanged = run_trial(flametest, out / "unchanged",
                          ["--suite", str(out / "findings"), finding["case"]], False, [])
    return unchanged.status == 0, (f"{effort}: {finding['case']} {finding['check']}" + (
        ", which does not pass without the bug either" if unchanged.status else ""))
