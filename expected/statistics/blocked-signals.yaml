title: One of two busy threads blocks all signals
sources:
  - https://github.com/gperftools/gperftools/issues/1089
  - https://github.com/JuliaLang/julia/pull/7002
cause: >-
  A thread that blocks SIGPROF gets no samples, and the signals of a timer for the whole process go
  to another thread instead. A timer for each thread keeps the others right; only sampling from the
  kernel sees them all.
parallel: true
checks:
  - name: open-thread-not-overcharged
    phase: open
    stack: [spin_with_signals_open]
  - name: blocked-thread-sampled
    level: should
    phase: blocked
    stack: [deaf_thread, spin_with_signals_blocked]
