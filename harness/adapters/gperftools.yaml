launch: [env, LD_PRELOAD=libprofiler.so.0, "CPUPROFILE={profile}", "CPUPROFILE_FREQUENCY={hz}",
         "{command}"]
profiles: "{profile}*"
hz:
  ask: 100  # its default; its timer fires on the kernel's tick, which can be that slow
  max: 1000
lacks: [kernel-frames, static, jit-maps, error-frames, pids, thread-names]
version: [dpkg-query, -W, -f, "${Version}", "libgoogle-perftools4*"]
probe:
  command: [env, LD_PRELOAD=libprofiler.so.0, grep, -q, libprofiler, /proc/self/maps]
  remedy: Install libgoogle-perftools4, which newer releases call libgoogle-perftools4t64.
