title: One Java thread works while six sleep, wait, or block on input
cause: >-
  Threads were sampled by the wall clock, or whenever the JVM calls them RUNNABLE, as it does in a
  blocking system call. A CPU profiler samples by CPU time.
checks:
  - name: working-thread-sampled
    phase: awake
    stack: [Main.spinAmongSleepers]
  - name: sleepers-not-sampled
    never: [Main.waitForEver]
