title: Java code takes a SIGSEGV for each null check
cause: >-
  The profiler's own handler for SIGSEGV took the JVM's fault for its own, or a sample in the JVM's
  handler was not unwound through the signal's frame. Profilers pass on every fault that is not in
  their own code.
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [Main.spinAfterFaults]
  - name: faults-reach-java
    level: should
    phase: faults
    stack: [Main.outer]
