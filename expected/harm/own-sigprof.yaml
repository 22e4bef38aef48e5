title: The program uses SIGPROF and ITIMER_PROF itself
sources:
  - https://github.com/gperftools/gperftools/issues/396
  - https://github.com/async-profiler/async-profiler/issues/759
cause: >-
  The program and the profiler wanted the same signal, and a process has one handler for it.
  Profilers use a real-time signal that nobody else has taken, or sample from outside the process.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [spin_before_own_timer]
  - name: own-ticks-arrive
    level: should
    fact: own_ticks
    at_least: 1
  - name: no-foreign-ticks
    level: should
    fact: foreign_ticks
    at_most: 0
  - name: sampled-under-own-timer
    level: should
    phase: own-timer
    stack: [spin_under_own_timer]
