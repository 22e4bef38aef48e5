# examples/sigprof, unwinding in its signal handler wherever the signal lands.
launch: [env, "LD_LIBRARY_PATH={lib}", LD_PRELOAD=libsigprof-naive.so,
         "SIGPROF_HZ={hz}", "SIGPROF_OUTPUT={profile}", "{command}"]
profiles: "{profile}.*"
hz: 249  # on a slower tick, it weighs each sample by the periods that its timer overran
lacks: [kernel-frames, static, jit-maps, error-frames]
