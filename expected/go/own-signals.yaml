title: The program asks for signals with signal.Notify, and then gives all up
cause: >-
  The program and the profiler wanted the same signal: one took it from the other, or signal.Reset
  ended the sampling. Profilers use SIGPROF, which Go keeps from os/signal, or sample from outside.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [main.chainTop]
  - name: no-foreign-signals
    fact: foreign_signals
    at_most: 0
