# async-profiler as an agent of the JVM, with its own walk through Java and native frames.
launch: [env, "JAVA_TOOL_OPTIONS=-agentpath:{peers}/async-profiler/libasyncProfiler.so=start,event=cpu,interval={interval_ns},cstack=vmx,threads,collapsed,file={profile}",
         "{command}"]
# jattach is what async-profiler's own launcher uses, and works on JDK 8 too.
attach: [sh, -c, 'ask() { jattach "$0" load "$library" true "$1,collapsed,file=$profile"; };
           library=$1 profile=$2; trap "ask stop; exit" INT;
           ask "start,event=cpu,interval=$3,cstack=vmx,threads" && echo sampling && sleep infinity',
         "{pid}", "{peers}/async-profiler/libasyncProfiler.so", "{profile}", "{interval_ns}"]
ready: {output: sampling, modes: [attach]}
runtimes: [jvm]
lacks: [children, pids]
version: [cat, "{peers}/async-profiler/version"]
probe:
  command: [sh, -c, 'ls "$0" && command -v jattach', "{peers}/async-profiler/libasyncProfiler.so"]
  remedy: Run `ci/setup peers/async-profiler` in flametest's source folder.
