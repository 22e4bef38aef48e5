# The reference profiler as a user without root or BPF has it.
name: reference-perf-event
launch: [flametest-record, --backend, perf-event, -F, "{hz}", -o, "{profile}",
         --counters, "{counters}", --, "{command}"]
attach: [flametest-record, --backend, perf-event, -F, "{hz}", -o, "{profile}",
         --counters, "{counters}", -p, "{pid}"]
ready: {output: "flametest-record: ready"}
lacks: [kernel-frames]  # it samples the kernel only where it is allowed to
version: [flametest-record, --version]
probe: [flametest-record, --backend, perf-event, --check]
budgets:
  cpu: 20 s + 100%
  memory: 768 MiB
  descriptors: 20000
  overhead: 80 us
  steady_cpu: 25% + 200 us
  memory_growth: 32 KiB  # room for a cache of parsed files for each process
  descriptor_growth: 0.25
