title: C code in the program has SIGPROF before the profiler starts
cause: >-
  The program and the profiler wanted the same signal, and a process has one handler for it.
  Profilers use a real-time signal that nobody else has taken, or sample from outside the process.
checks:
  - name: sampled-afterwards
    cause: The program gave the handler back as it had found it, and the sampling did not go on.
    phase: ordinary
    stack: [main.chainTop]
  - name: own-ticks-arrive
    level: should
    cause: The profiler took SIGPROF back from the program.
    fact: own_ticks
    at_least: 1
  - name: own-timer-kept
    level: should
    cause: The profiler set ITIMER_PROF while the program was using it.
    fact: timer_kept
    at_least: 1
  - name: no-foreign-ticks
    level: should
    cause: The profiler's timers sent SIGPROF to the program's own handler.
    fact: foreign_ticks
    at_most: 0
  - name: sampled-under-own-timer
    level: should
    phase: own-timer
    stack: [main.workUnderOwnTimer]
