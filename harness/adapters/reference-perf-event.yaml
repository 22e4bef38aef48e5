# The reference profiler as a user without root or BPF has it.
extends: reference
launch: [flametest-record, --backend, perf-event, -F, "{hz}", -o, "{profile}",
         --counters, "{counters}", --, "{command}"]
attach: [flametest-record, --backend, perf-event, -F, "{hz}", -o, "{profile}",
         --counters, "{counters}", -p, "{pid}"]
lacks: [kernel-frames]  # it samples the kernel only where it is allowed to
probe: [flametest-record, --backend, perf-event, --check]
system: null
confine: null
runtimes: null
environment: null
