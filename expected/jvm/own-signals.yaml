title: A Java program takes SIGPROF and other signals while it is profiled
sources:
  - https://github.com/async-profiler/async-profiler/issues/759
cause: >-
  The program and the profiler wanted the same signal, and a process has one handler for it.
  Profilers use a signal that Java cannot name, or sample from outside the process.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [Main.spinBeforeHandlers]
  - name: sampled-under-own-handlers
    level: should
    phase: handled
    stack: [Main.spinUnderHandlers]
  - name: own-signals-arrive
    level: should
    fact: lost_signals
    at_most: 0
  - name: no-foreign-signals
    level: should
    fact: foreign_signals
    at_most: 0
