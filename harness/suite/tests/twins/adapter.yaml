# ci/tests/release/5f29282/adapter.yaml with today's keys.
name: my-profiler
launch: [flametest-record, -F, "{hz}", -o, "{tmp}/raw", --counters, "{counters}", --, "{command}"]
attach: [env, "EVERY={interval_ns} ns or {interval_us} us", "PLUGINS={here}:{lib}:{peers}",
         flametest-record, -F, "{hz}", -o, "{tmp}/raw", --counters, "{counters}", --pid, "{pid}"]
ready: {output: "flametest-record: ready", modes: [launch, attach]}
stop: TERM
profiles: {export: [cat, "{tmp}/raw"], format: pprof, drain_ms: 10}
hz: {ask: 997, max: 1999}
warmup_ms: {all: 10, node: 50, jvm: 50}
timeout_ms: 30000
runtimes: [native, go, python, node, jvm]
environment:
  NODE_OPTIONS: --perf-basic-prof --interpreted-frames-native-stack
  JAVA_TOOL_OPTIONS: -XX:+PreserveFramePointer -Dflametest.perfmap=true
  MY_LOG_FORMAT: "{time} {pid} {message}"
lacks: [jit-metadata]
counters:
  names:
    'unwind_errors{reason="too_deep"}': unwind.truncated
budgets: {memory: 2 GB, descriptors: 1000}
version: [flametest-record, --version]
probe:
  command: [flametest-record, --check]
  remedy: Run it as root.
  fallback: reference-perf-event
