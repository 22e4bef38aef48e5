# bpftrace names frames as it exits, from the live process, so it only attaches.
name: bpftrace
attach: [env, __BPFTRACE_NOTIFY_PROBES_ATTACHED=1, BPFTRACE_MAP_KEYS_MAX=131072,
         BPFTRACE_CACHE_USER_SYMBOLS=1, bpftrace, -e,
         'profile:hz:{hz} /cgroup == cgroupid("{cgroup}")/
          { @["pid", pid, "tid", tid, "comm", comm, kstack(perf), ustack(perf)] = count(); }']
ready: {output: __BPFTRACE_NOTIFY_PROBES_ATTACHED}
format: bpftrace
lacks: [unwind-tables, error-frames]
version: [bpftrace, --version]
probe: [bpftrace, -e, "BEGIN { exit(); }"]
remedy: Install bpftrace, and run as root.
