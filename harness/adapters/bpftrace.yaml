# bpftrace names frames as it exits, from the live process, so it only attaches.
attach: [env, __BPFTRACE_NOTIFY_PROBES_ATTACHED=1,
         BPFTRACE_MAX_MAP_KEYS=131072, BPFTRACE_MAP_KEYS_MAX=131072,  # its name before 0.20
         bpftrace, -e,
         'profile:hz:{hz} /cgroup == cgroupid("{cgroup}")/
          { @["pid", pid, "tid", tid, "comm", comm, kstack(perf), ustack(perf)] = count(); }']
ready: {output: __BPFTRACE_NOTIFY_PROBES_ATTACHED}
timeout_ms: 120000  # it reads the symbol tables again for each stack that it prints
profiles: {format: bpftrace}
lacks: [unwind-tables, error-frames]
version: [bpftrace, --version]
probe:
  command: [bpftrace, -e, "BEGIN { exit(); }"]
  remedy: Install bpftrace, and run as root.
