title: The samples of eight busy threads add up to their CPU time
sources:
  - https://github.com/async-profiler/async-profiler/pull/1068
  - https://github.com/vmprof/vmprof-python/issues/163
  - https://github.com/golang/go/issues/35057
cause: >-
  CPU timers fire once a kernel tick at most, and signals for one process merge while pending, so
  fewer arrive than were asked for. Profilers use a timer for each thread and count its overruns, or
  use perf events.
parallel: true
checks:
  - name: total-time-accounted
    phase: total
    stack: [add_to_total, spin_towards_total]
