# Every key of an adapter, and every placeholder.
name: my-profiler
launch: [flametest-record, --backend, perf-event, -F, "{hz}", -o, "{tmp}/raw",
         --counters, "{counters}", --status, "{dir}/status.html", --, "{command}"]
attach: [flametest-record, --backend, perf-event, --hz, "{hz}", --output, "{tmp}/raw",
         --counters, "{counters}", --pid, "{pid}"]
system: [env, "SETTINGS={here}/settings", "PLUGINS={lib}", "COPY={profile}", flametest-record,
         -F, "{hz}", -o, "{tmp}/raw", --counters, "{counters}", --cgroup, "{cgroup}"]
ready: {output: "flametest-record: ready", modes: [launch, attach, system]}
stop: TERM
export: [cat, "{tmp}/raw"]
format: pprof
hz: 3989
warmup_ms: 1
drain_ms: 10
timeout_ms: 30000
lacks: [jit-maps]
counters:
  'unwind_errors{reason="too_deep"}': unwind.truncated
version: [flametest-record, --version]
probe: [flametest-record, --backend, perf-event, --check]
remedy: Set kernel.perf_event_paranoid to 2 or less.
fallback: reference-perf-event
