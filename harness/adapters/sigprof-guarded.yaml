# examples/sigprof, dropping samples while the thread is inside dl_iterate_phdr.
extends: sigprof-naive
launch: [env, "LD_LIBRARY_PATH={lib}", LD_PRELOAD=libsigprof-guarded.so,
         "SIGPROF_HZ={hz}", "SIGPROF_OUTPUT={profile}", "{command}"]
hz: 99  # CPU timers fire on the kernel's tick, which can be as slow as 100 Hz
