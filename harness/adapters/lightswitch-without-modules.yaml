# As lightswitch, but it is shown an empty /proc/modules, for a kernel that has no such file.
system: [env, "LD_PRELOAD={peers}/lightswitch/no-modules.so",
         "{peers}/lightswitch/bin/lightswitch", --sample-freq, "{hz}", --exclude-self,
         --profile-format, pprof, --profile-name, "{profile}", --cache-dir-base, "{tmp}"]
version: ["{peers}/lightswitch/bin/lightswitch", --version]
probe: [ls, "{peers}/lightswitch/bin/lightswitch"]
remedy: Install it with `ci/setup peers/lightswitch`.
confine: namespaces
ready: {perf_event: true}
timeout_ms: 60000
default_hz: 19
warmup_ms: 700
drain_ms: 200 # it polls for samples every 100 ms, and not once more when it stops
runtimes: [native, go]
lacks: [jit-maps]
