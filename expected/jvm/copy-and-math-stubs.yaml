title: The time is spent in the JVM's routines for copying arrays and for mathematics
sources:
  - https://github.com/async-profiler/async-profiler/issues/1131
cause: >-
  The walk ended in code that is no Java method and has no recorded frame size, or skipped its
  caller. Profilers step out of it by the frame pointer, or by its unwind table.
checks:
  - name: copying-reaches-java
    phase: copying
    stack: [Main.copy]
  - name: computing-reaches-java
    phase: computing
    stack: [Main.compute]
  - name: callers-not-skipped
    level: should
    of: [[Main.copy], [Main.compute]]
    stack: [[Main.copy, Main.copyOften], [Main.compute, Main.computeOften]]
