# examples/sigprof, dropping samples while the thread is inside dl_iterate_phdr.
name: sigprof-guarded
launch: [env, "LD_LIBRARY_PATH={lib}", LD_PRELOAD=libsigprof-guarded.so,
         "SIGPROF_HZ={hz}", "SIGPROF_OUTPUT={profile}", "{command}"]
profiles: "{profile}.*"
hz: 99  # CPU timers fire on the kernel's tick, which can be as slow as 100 Hz
lacks: [kernel-frames, static, jit-maps, error-frames]
