title: The time is spent in the JVM's stub for instanceof
sources:
  - https://github.com/async-profiler/async-profiler/issues/673
cause: >-
  The stub has pushed registers and has no frame, so the frame pointer is its caller's, and the
  return address lies some words up the stack. Profilers search those words for an address that
  follows a call of the stub.
checks:
  - name: tests-reach-java
    phase: tests
    stack: [Main.outer]
  - name: caller-never-skipped
    level: should
    of: [Main.outer]
    stack: [Main.outer, Main.classify]
