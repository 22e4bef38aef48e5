title: A goroutine works after the main goroutine has exited
cause: >-
  Only the main thread was sampled, or stacks were expected to end in runtime.main. Profilers sample
  every thread, and end a goroutine's stack at runtime.goexit.
builds: [executables]  # as a library, Go has no main goroutine
checks:
  - name: sampled-after-main-exit
    phase: orphaned
    stack: [main.outliveMain, ..., main.chainTop, main.chainMiddle, main.spin]
