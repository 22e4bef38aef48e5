name: reference
launch: [flametest-record, -F, "{hz}", -o, "{profile}", --counters, "{counters}", --, "{command}"]
attach: [flametest-record, -F, "{hz}", -o, "{profile}", --counters, "{counters}", -p, "{pid}"]
system: [flametest-record, -F, "{hz}", -o, "{profile}", --counters, "{counters}",
         --cgroup, "{cgroup}"]
ready: {output: "flametest-record: ready"}
version: [flametest-record, --version]
probe: [flametest-record, --check]
fallback: reference-perf-event
