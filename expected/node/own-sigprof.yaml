title: The program listens for SIGPROF
cause: >-
  The program and the profiler wanted the same signal, and a process has one handler for it.
  Profilers use a signal that nobody else has taken, or sample from outside the process.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [beforeListener]
  - name: sampled-under-own-listener
    level: should
    phase: listening
    stack: [underListener]
  - name: own-signal-arrives
    level: should
    fact: own_signals
    at_least: 1
  - name: no-foreign-signals
    level: should
    fact: foreign_signals
    at_most: 0
