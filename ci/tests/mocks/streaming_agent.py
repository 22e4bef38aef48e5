"""An always-on agent, made of perf: it appends to its profile as it runs, and serves counters.

Usage: streaming_agent.py HZ CGROUP_FOLDER PROFILE FAULT
Its one counter is global, and has a past.
"""
import http.server
import os
import queue
import signal
import subprocess
import sys
import threading
import time

from slow_agent import cgroup_name

REPORT_SECONDS = 0.2
PORT = 8888
errors = 5000


class Metrics(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        if sys.argv[-1] == "stalls":
            open("stalled", "w").close()
            time.sleep(1000)
        self.send_response(200 if self.path == "/metrics" else 404)
        self.end_headers()
        self.wfile.write(f"unwind_errors_total {errors}\n".encode())

    def log_message(self, *_):
        pass


def take_samples(hz, cgroup, samples):
    record = subprocess.Popen(
        ["perf", "record", "--no-bpf-event", "--no-buildid", "--no-buffering", "-F", hz, "-e",
         "cpu-clock", "-a", "-G", cgroup_name(cgroup), "-g", "-D", "1", "-o", "-"],
        stdout=subprocess.PIPE)
    script = subprocess.Popen(
        ["stdbuf", "-oL", "perf", "script", "-i", "-", "--no-inline", "-F",
         "comm,pid,tid,time,event,ip,sym,dso"], stdin=record.stdout, stdout=subprocess.PIPE,
        text=True)
    sample = ""
    for line in script.stdout:
        sample += line
        if line == "\n":
            samples.put(sample)
            sample = ""


def main(hz, cgroup, profile, fault):
    global errors
    signal.signal(signal.SIGINT, lambda *_: os._exit(3 if fault == "fails-to-stop" else 0))
    samples = queue.Queue()
    server = http.server.HTTPServer(("127.0.0.1", PORT), Metrics)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    threading.Thread(target=take_samples, args=(hz, cgroup, samples), daemon=True).start()
    while True:
        time.sleep(REPORT_SECONDS)
        report = [samples.get() for _ in range(samples.qsize())]
        damaged = sum("spin_below_damage" in sample for sample in report)
        if damaged and fault == "crashes":
            os.abort()
        if damaged and fault == "resets":
            errors %= 5000
        errors += 0 if fault == "never-counts" else damaged
        if damaged and fault == "rotates" and not os.path.exists(f"{profile}-old"):
            os.rename(profile, f"{profile}-old")
        if fault != "never-reports":
            with open(profile, "a") as file:
                file.write("".join(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
