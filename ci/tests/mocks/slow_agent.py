"""An always-on agent, made of perf: it notices new code late, and reports only now and then.

Usage: slow_agent.py HZ CGROUP_FOLDER TEMP_FOLDER PROFILE
"""
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

NOTICE_SECONDS = 0.4
REPORT_SECONDS = 2


def cgroup_name(folder):
    mount = Path(folder)
    while not os.path.ismount(mount):
        mount = mount.parent
    return str(Path(folder).relative_to(mount))


def noticed_and_reported(samples, last_report):
    first_seen = {}
    for sample in samples:
        match = re.search(r"(\d+)/\d+ +([\d.]+):.*?\((/[^)]*)\)", sample, re.DOTALL)
        if not match:
            continue
        pid, when, module = match[1], float(match[2]), match[3]
        if first_seen.setdefault((pid, module), when) + NOTICE_SECONDS <= when <= last_report:
            yield sample


def main(hz, cgroup, temp, profile):
    started = time.monotonic()
    signal.signal(signal.SIGINT, lambda *_: None)
    data = f"{temp}/perf.data"
    subprocess.run(["perf", "record", "--no-bpf-event", "--no-buildid", "-k", "monotonic", "-F", hz,
                    "-e", "cpu-clock", "-a", "-G", cgroup_name(cgroup), "-g", "-D", "1",
                    "-o", data])
    last_report = time.monotonic() - (time.monotonic() - started) % REPORT_SECONDS
    text = subprocess.run(["perf", "script", "-i", data, "--no-inline",
                           "-F", "comm,pid,tid,time,event,ip,sym,dso"],
                          capture_output=True, text=True, check=True).stdout
    kept = noticed_and_reported(text.split("\n\n"), last_report)
    Path(profile).write_text("".join(sample + "\n\n" for sample in kept))


if __name__ == "__main__":
    main(*sys.argv[1:])
