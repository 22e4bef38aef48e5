# The flag that saves names is --unstable-presymbolicate up to 0.13, and --presymbolicate after it.
launch: [sh, -c, &record 'flag=--presymbolicate;
           case $(samply record --help) in *--unstable-presymbolicate*) flag=--unstable-presymbolicate ;; esac;
           exec samply record --save-only "$flag" "$@"',
         samply, -r, "{hz}", -o, "{profile}.json", --, "{command}"]
attach: [sh, -c, *record, samply, -r, "{hz}", -o, "{profile}.json", -p, "{pid}"]
ready: {output: Recording process with PID, modes: [attach]}
profiles: "{profile}.json"
lacks: [kernel-frames, error-frames]
version: [samply, --version]
probe:
  command: [samply, record, --save-only, -o, /dev/null, --, "true"]
  remedy: Install samply (conda-forge has it), and set kernel.perf_event_paranoid to 1 or less.
