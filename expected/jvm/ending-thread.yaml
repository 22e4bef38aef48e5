title: A Java thread is sampled each time that the JVM frees one of its records
sources:
  - https://github.com/async-profiler/async-profiler/issues/1319
cause: >-
  The JVM frees a thread's records while its local storage still leads to them, and the signal
  handler trusted what it read there, such as the thread's id. Profilers ask the kernel for the id,
  and check whatever they read from a thread that is ending.
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [Main.spinAfterEnd]
