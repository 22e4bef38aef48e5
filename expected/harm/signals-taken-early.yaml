title: The program has taken SIGPROF and SIGVTALRM before the profiler starts
sources:
  - https://github.com/async-profiler/async-profiler/issues/759
  - https://github.com/async-profiler/async-profiler/pull/1749
cause: >-
  The signals that the profiler prefers were taken. Profilers look before they install a handler,
  and then choose another standard signal, pass on what is not theirs, or decline to start.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_early_owner]
  - name: signals-do-not-pile-up
    cause: >-
      The profiler kept sending a real-time signal to a thread that blocks it, and each one was
      queued. Profilers prefer standard signals, which merge, or send the next when the last is
      handled.
    fact: signals_queued
    at_most: 8
  - name: own-signals-arrive
    level: should
    fact: own_signals_swallowed
    at_most: 0
