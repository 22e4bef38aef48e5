launch: [perf, record, --no-bpf-event, --buildid-mmap, -e, cpu-clock, -F, "{hz}",
         --call-graph, "dwarf,65528", -m, 32M, -o, "{tmp}/perf.data", --, "{command}"]
attach: [perf, record, --no-bpf-event, --buildid-mmap, -e, cpu-clock, -F, "{hz}",
         --call-graph, "dwarf,65528", -m, 32M, -o, "{tmp}/perf.data", -D, "1", -p, "{pid}"]
ready: {output: Events enabled, modes: [attach]}
profiles:
  # An empty cache of build ids, or what earlier recordings left in ~/.debug changes the names.
  export: [perf, --buildid-dir, "{tmp}/build-ids", script, -i, "{tmp}/perf.data",
           -F, "comm,pid,tid,time,period,event,ip,sym,dso", --max-stack, "4096"]
version: [perf, --version]
probe:
  command: [perf, --version]
  remedy: Install linux-perf.
