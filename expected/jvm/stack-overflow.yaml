title: A Java thread overflows its stack, and works at the very end of it
cause: >-
  The signal handler needed more stack than the JVM keeps in reserve, or the walk touched a guard
  page. Profilers keep their frames in a buffer off the stack, and leave the JVM its faults.
checks:
  - name: edge-sampled
    phase: edge
    stack: ["Main.overflow{8}", Main.spinAtEdge]
