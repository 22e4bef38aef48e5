title: Threads that C starts call Go, one after another
cause: >-
  Only the runtime's own threads got a timer, or a lent record kept the timer or the stack's bounds
  of the thread before. Profilers sample such a thread by the process's timer, or from outside.
builds: [versions, pie, static-pie, c-shared]  # stripping takes the names of C
checks:
  - name: callbacks-sampled
    phase: lent
    stack: [main.enterFromC, ..., main.workOnThreadOfC, main.spin]
  - name: c-callers-kept
    level: should
    needs: [native-frames]
    of: [main.workOnThreadOfC]
    stack: [c_thread_start, ..., main.enterFromC]
