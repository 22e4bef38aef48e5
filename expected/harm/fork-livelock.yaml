title: A fork takes longer than the sampling period
sources:
  - https://github.com/gperftools/gperftools/issues/704
  - https://github.com/async-profiler/async-profiler/issues/97
cause: >-
  Before Linux 4.19 each profiling signal made the kernel restart fork. On any kernel the handler
  runs as fork returns, while libc holds malloc's locks. Profilers block their signal around fork
  with pthread_atfork.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [spin_after_slow_forks]
