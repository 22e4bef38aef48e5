extends: perf-dwarf
launch: [perf, record, --no-bpf-event, --buildid-mmap, -e, cpu-clock, -F, "{hz}",
         --call-graph, "fp", -o, "{tmp}/perf.data", --, "{command}"]
attach: [perf, record, --no-bpf-event, --buildid-mmap, -e, cpu-clock, -F, "{hz}",
         --call-graph, "fp", -o, "{tmp}/perf.data", -D, "1", -p, "{pid}"]
lacks: [unwind-tables, error-frames]
