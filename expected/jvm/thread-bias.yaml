title: Three Java threads compete, and each is owed its own CPU time
sources:
  - https://github.com/jvm-profiling-tools/honest-profiler/issues/252
cause: >-
  One timer served the whole process, and the kernel gave its signal to some threads more than to
  others. Profilers use a timer or an event for each thread, or sample each CPU.
parallel: true
checks:
  - name: thread-a-gets-its-time
    phase: a
    stack: [Main.spinInRivalA]
  - name: thread-b-gets-its-time
    phase: b
    stack: [Main.spinInRivalB]
  - name: thread-c-gets-its-time
    phase: c
    stack: [Main.spinInRivalC]
