# The keys that cannot stand beside those of adapter.yaml.
launch: [flametest-record, --backend, perf-event, -F, "{hz}", -o, "{dir}/part-1.folded",
         --, "{command}"]
ready: {delay_ms: 1}
profiles: "part-*.folded"
lacks: [unwind-tables, kernel-frames, children, static, jit-maps, modules, pids, thread-names,
        error-frames, counters]
