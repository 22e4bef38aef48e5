title: Java threads exist before the profiler attaches
cause: >-
  Timers were made only in the JVM's event for a new thread, or methods were known only from the
  event for a new class. A profiler that attaches goes through the threads and classes that exist.
modes: [attach, system]
parallel: true
checks:
  - name: first-thread-sampled
    phase: first
    stack: [Main.spinInFirst]
  - name: second-thread-sampled
    phase: second
    stack: [Main.spinInSecond]
