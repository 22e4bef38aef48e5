# pprof-rs with its default features, which unwind with libgcc.
launch: [env, "LD_PRELOAD={peers}/pprof-rs/default.so", "PPROF_RS_HZ={hz}",
         "PPROF_RS_OUTPUT={profile}", "{command}"]
profiles: "{profile}.*"
hz: 249  # its timer fires on the kernel's tick; where that is 100 Hz, give --hz 99
lacks: [kernel-frames, children, static, jit-maps, error-frames, pids]
version: [cat, "{peers}/pprof-rs/version"]
probe:
  command: [ls, "{peers}/pprof-rs/default.so"]
  remedy: Run `ci/setup peers/pprof-rs` in flametest's source folder.
