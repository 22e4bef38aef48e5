# With agent.yaml, every key of an adapter.
name: my-profiler
launch: [flametest-record, -F, "{hz}", -o, "{tmp}/raw", --counters, "{counters}", --, "{command}"]
attach: [env, "EVERY={interval_ns} ns or {interval_us} us", "PLUGINS={here}:{lib}:{peers}",
         flametest-record, -F, "{hz}", -o, "{tmp}/raw", --counters, "{counters}", --pid, "{pid}"]
ready: {output: "flametest-record: ready", modes: [launch, attach]}
stop: TERM
export: [cat, "{tmp}/raw"]
format: pprof
hz: 997
max_hz: 1999
warmup_ms: 10
runtime_warmup_ms: {node: 50, jvm: 50}
drain_ms: 10
timeout_ms: 30000
runtimes: [native, go, python, node, jvm]
environment:
  NODE_OPTIONS: --perf-basic-prof --interpreted-frames-native-stack
  JAVA_TOOL_OPTIONS: -XX:+PreserveFramePointer -Dflametest.perfmap=true
  MY_LOG_FORMAT: "{time} {pid} {message}"
lacks: [jit-metadata]
counters:
  'unwind_errors{reason="too_deep"}': unwind.truncated
budgets: {memory: 2 GB, descriptors: 1000}
version: [flametest-record, --version]
probe: [flametest-record, --check]
remedy: Run it as root.
fallback: reference-perf-event
