# pprof-rs with the blocklist that its README recommends.
extends: pprof-rs
launch: [env, "LD_PRELOAD={peers}/pprof-rs/blocklist.so", "PPROF_RS_HZ={hz}",
         "PPROF_RS_OUTPUT={profile}", "{command}"]
probe: [ls, "{peers}/pprof-rs/blocklist.so"]
