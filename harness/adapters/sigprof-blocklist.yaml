# examples/sigprof, dropping samples whose pc is in libc, libgcc or libpthread.
extends: sigprof-naive
launch: [env, "LD_LIBRARY_PATH={lib}", LD_PRELOAD=libsigprof-blocklist.so,
         "SIGPROF_HZ={hz}", "SIGPROF_OUTPUT={profile}", "{command}"]
