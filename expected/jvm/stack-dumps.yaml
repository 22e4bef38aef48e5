title: A Java program dumps all its stacks while it is profiled
cause: >-
  Samples were dropped while a safepoint was under way, or the profiler changed the thread's record
  of its last Java frame while the JVM was reading it. Profilers walk a copy of that record.
parallel: true
racy: true
checks:
  - name: sampled-between-dumps
    phase: watched
    stack: [Main.spinWhileWatched]
