# async-profiler as an agent of the JVM, with its own walk through Java and native frames.
launch: [env, "JAVA_TOOL_OPTIONS=-agentpath:{peers}/async-profiler/libasyncProfiler.so=start,event=cpu,interval={interval_ns},cstack=vmx,threads,collapsed,file={profile}",
         "{command}"]
runtimes: [jvm]
lacks: [children, pids]
version: [cat, "{peers}/async-profiler/version"]
probe:
  command: [ls, "{peers}/async-profiler/libasyncProfiler.so"]
  remedy: Run `ci/setup peers/async-profiler` in flametest's source folder.
