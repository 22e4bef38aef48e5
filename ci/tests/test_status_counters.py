"""The reader of parca-agent's status page, against a stand-in for the agent."""
import contextlib
import http.server
import os
import re
import signal
import socket
import subprocess
import threading
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from support import BUILD, ROOT, need_tool, run

PAGE = """<tr><td> cpu </td><td>
  {age}ms ago
</td></tr><tr><th>PID</th><th>Unwind Failed Reasons</th></tr>{rows}"""
ROW = "<tr>\n<td>\n {pid}\n</td><td><span>ppid:\"1\"</span></td><td>{reasons}</td></tr>"

METRICS = 'parca_agent_profiler_attempts_total{{status="success",type="cpu"}} {}\n'


class Agent(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        reported, rows = self.server.latest
        page = self.server.page.format(age=int((time.monotonic() - reported) * 1000), rows=rows)
        self.send_response(200)
        self.end_headers()
        metrics = METRICS.format(self.server.reports)
        self.wfile.write((page if self.path == "/" else metrics).encode())
        self.server.looks.release()


@pytest.fixture(scope="module")
def program():
    need_tool("go")
    if int(run("go", "env", "GOVERSION").stdout.split(".")[1]) < 21:
        pytest.skip("this Go is too old to fetch the one that the reader needs")
    run("go", "build", "-buildvcs=false", "-o", BUILD, "./status-counters",
        cwd=ROOT / "ci/peers/parca-agent", env={**os.environ, "CGO_ENABLED": "0"}, timeout=900)
    return BUILD / "status-counters"


@pytest.fixture
def agent(program):
    with http.server.HTTPServer(("127.0.0.1", 0), Agent) as server, socket.socket() as held:
        server.page, server.latest = PAGE, (time.monotonic() - 1000, "")
        server.reports = 0
        server.looks = threading.Semaphore(0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # No other test gets this port, and the reader can still listen on it.
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        server.reader = f"127.0.0.1:{held.getsockname()[1]}"
        with subprocess.Popen([program, f"127.0.0.1:{server.server_port}", server.reader,
                               "profiles"]) as server.process:
            try:
                yield server
            finally:
                server.process.send_signal(signal.SIGINT)
        server.shutdown()


def report(agent, age, processes):
    agent.reports += 1
    agent.latest = time.monotonic() - age, "".join(
        ROW.format(pid=pid, reasons="".join(f"<p>{reason}</p>" for reason in reasons))
        for pid, reasons in processes.items())


def served(agent):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    while True:
        assert agent.process.poll() is None
        with contextlib.suppress(ConnectionRefusedError):
            socket.create_connection(agent.reader.split(":")).close()
            return opener.open(f"http://{agent.reader}/metrics").read().decode()


def failures(page):
    series = r'^status_page_failures_total{reason="(\w+)",pid="(\d+)"} (\d+)$'
    return {(reason, int(pid)): int(count)
            for reason, pid, count in re.findall(series, page, re.MULTILINE)}


def test_each_report_counts_once_and_a_process_that_has_gone_stays(agent):
    same = {10: ["RaFailed: 3", "ChunkNotFound: 1"], 11: [], 12: ["RaFailed: 5"]}
    for age, processes in (300, same), (200, same), (100, {12: ["RaFailed: 1"]}):
        report(agent, age, processes)
        served(agent)
    page = served(agent)
    assert page.startswith(METRICS.format(3))
    assert failures(page) == {("RaFailed", 10): 6, ("ChunkNotFound", 10): 2, ("RaFailed", 12): 11}


def test_a_new_profile_makes_it_read_the_page(agent):
    report(agent, 200, {10: ["RaFailed: 3"]})
    Path("profiles").mkdir()
    assert agent.looks.acquire(timeout=60)
    report(agent, 100, {})
    assert failures(served(agent)) == {("RaFailed", 10): 3}


def test_a_missed_report_empties_the_next_page_and_no_later_one(agent):
    report(agent, 400, {10: ["RaFailed: 1"]})
    served(agent)
    report(agent, 300, {10: ["RaFailed: 2"]})
    report(agent, 200, {10: ["RaFailed: 4"]})
    assert served(agent) == ""
    report(agent, 100, {10: ["RaFailed: 8"]})
    assert failures(served(agent)) == {("RaFailed", 10): 13}


def test_a_page_without_reasons_is_an_error_and_not_a_count_of_zero(agent):
    agent.page = PAGE.replace("Unwind Failed Reasons", "Errors")
    with pytest.raises(urllib.error.HTTPError, match="502"):
        served(agent)
