# async-profiler in a native program, unwinding by DWARF.
launch: [env, "LD_PRELOAD={peers}/async-profiler/libasyncProfiler.so",
         "ASPROF_COMMAND=start,event=cpu,interval={interval_ns},cstack=dwarf,threads,collapsed,file={profile}.%p",
         "{command}"]
profiles: "{profile}.*"
lacks: [children, static, jit-maps, pids]
version: [cat, "{peers}/async-profiler/version"]
probe:
  command: [ls, "{peers}/async-profiler/libasyncProfiler.so"]
  remedy: Run `ci/setup peers/async-profiler` in flametest's source folder.
