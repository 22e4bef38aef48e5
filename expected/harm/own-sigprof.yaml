title: The program uses SIGPROF and ITIMER_PROF itself
sources: [https://github.com/gperftools/gperftools/issues/396]
cause: >-
  The program and the profiler wanted the same signal, and a process has one handler for it.
  Profilers use a real-time signal that nobody else has taken, or sample from outside the process.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_before_own_timer]
  - name: own-ticks-arrive
    level: should
    cause: The profiler took SIGPROF or its timer back from the program.
    fact: own_ticks
    at_least: 1
  - name: no-foreign-ticks
    level: should
    cause: >-
      The profiler's timer went on sending SIGPROF after the program had installed its own handler.
    fact: foreign_ticks
    at_most: 0
  - name: sampled-under-own-timer
    level: should
    cause: >-
      The program's handler or timer replaced the profiler's. Profilers use a real-time signal that
      nobody else has taken, or sample from outside the process.
    phase: own-timer
    stack: [spin_under_own_timer]
