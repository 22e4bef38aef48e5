# lightswitch. Its --pids does not follow children, so it profiles the run's whole pid namespace.
system: ["{peers}/lightswitch/bin/lightswitch", --sample-freq, "{hz}", --exclude-self,
         --profile-format, pprof, --profile-name, "{profile}", --cache-dir-base, "{tmp}"]
version: ["{peers}/lightswitch/bin/lightswitch", --version]
probe:
  command: [ls, "{peers}/lightswitch/bin/lightswitch", /proc/modules]
  remedy: >-
    Install it with `ci/setup peers/lightswitch`. On a kernel with no /proc/modules it writes an empty
    profile, so run it in a guest: `make vm PROFILER=lightswitch`.
  fallback: lightswitch-without-modules
confine: namespaces
ready: {perf_event: true}
timeout_ms: 60000
hz: {default: 19}
warmup_ms: 700
profiles:
  drain_ms: 200 # it polls for samples every 100 ms, and not once more when it stops
runtimes: [native, go]
lacks: [jit-maps]
