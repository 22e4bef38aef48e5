title: Threads exist before a profiler in the program starts
sources: [https://github.com/golang/go/issues/35057]
cause: >-
  A thread got its timer only when it was started, or on its next way through the scheduler.
  Profilers arm one for every thread at their start, or keep a timer of the process for the rest.
modes: [launch]
parallel: true
checks:
  - name: early-threads-sampled
    phase: early
    stack: [main.workOnEarlyThread, main.spin]
