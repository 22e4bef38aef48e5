launch: ["{peers}/gprofng/bin/gprofng", collect, app, -p, "{interval_us}u",
         -O, "{tmp}/run.er", "{command}"]
profiles:
  export: ["{peers}/gprofng/bin/gprofng", display, text, -experiment_list, -dprofile, "{tmp}/run.er"]
hz: 125 # its timer fires on the kernel's tick, and at one period a tick it misses some
lacks: [kernel-frames, static, jit-maps]
version: ["{peers}/gprofng/bin/gprofng", --version]
probe:
  command: [ls, "{peers}/gprofng/bin/gprofng"]
  remedy: Install it with `ci/setup peers/gprofng`.
