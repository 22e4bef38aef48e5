launch: [flametest-record, -F, "{hz}", -o, "{profile}", --counters, "{counters}", --, "{command}"]
attach: [flametest-record, -F, "{hz}", -o, "{profile}", --counters, "{counters}", -p, "{pid}"]
system: [flametest-record, -F, "{hz}", -o, "{profile}", --counters, "{counters}",
         --cgroup, "{cgroup}"]
confine: nothing  # it samples only {cgroup}, and opens no socket
ready: {output: "flametest-record: ready"}
runtimes: [native, go, python, node, jvm]
environment:  # for frame pointers and perf maps
  NODE_OPTIONS: --perf-basic-prof --interpreted-frames-native-stack
  JAVA_TOOL_OPTIONS: -XX:+PreserveFramePointer -Dflametest.perfmap=true
lacks: [jit-metadata]
version: [flametest-record, --version]
probe:
  command: [flametest-record, --check]
  fallback: reference-perf-event
budgets:
  cpu: 20 s + 100%
  memory: 768 MiB
  descriptors: 20000
  overhead: 80 us
  steady_cpu: 25% + 200 us
  memory_growth: 32 KiB  # room for a cache of parsed files for each process
  descriptor_growth: 0.25
