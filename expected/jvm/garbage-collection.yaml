title: A Java thread allocates, and the collector runs all the time
sources:
  - https://github.com/async-profiler/async-profiler/issues/350
cause: >-
  Samples were dropped while a collection ran or the thread was in the JVM, or the walk ended at the
  stub that calls it. Profilers go on from the thread's record of its last Java frame.
checks:
  - name: allocations-reach-java
    phase: allocating
    stack: [Main.outer]
  - name: allocator-not-skipped
    level: should
    of: [Main.outer]
    stack: [Main.outer, Main.allocateOften]
