name: samply
launch: [samply, record, --save-only, --unstable-presymbolicate, -r, "{hz}",
         -o, "{profile}.json", --, "{command}"]
attach: [samply, record, --save-only, --unstable-presymbolicate, -r, "{hz}",
         -o, "{profile}.json", -p, "{pid}"]
ready: {output: Recording process with PID, modes: [attach]}
profiles: "{profile}.json"
lacks: [kernel-frames, error-frames]
version: [samply, --version]
probe: [samply, record, --save-only, -o, /dev/null, --, "true"]
remedy: Install samply (conda-forge has it), and set kernel.perf_event_paranoid to 1 or less.
