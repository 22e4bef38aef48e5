# pprof-rs with its feature framehop-unwinder, and no blocklist.
extends: pprof-rs
launch: [env, "LD_PRELOAD={peers}/pprof-rs/framehop.so", "PPROF_RS_HZ={hz}",
         "PPROF_RS_OUTPUT={profile}", "{command}"]
probe: [ls, "{peers}/pprof-rs/framehop.so"]
