title: A Java program has taken SIGPROF and other signals before the profiler attaches
sources:
  - https://github.com/async-profiler/async-profiler/issues/759
cause: >-
  The profiler replaced a handler that the program had installed, or sent its signals to it.
  Profilers look for a signal that nobody has taken, and pass on those that are not their own.
modes: [attach, system]
checks:
  - name: sampled-under-own-handlers
    phase: handled
    stack: [Main.spinUnderHandlers]
  - name: own-signals-arrive
    fact: lost_signals
    at_most: 0
  - name: no-foreign-signals
    level: should
    fact: foreign_signals
    at_most: 0
