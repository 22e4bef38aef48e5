title: A JVM has thousands of libraries when the profiler attaches
sources:
  - https://github.com/async-profiler/async-profiler/pull/1769
cause: >-
  A table of libraries was full before the JVM's own was reached. Profilers let the table grow, or
  look for the JVM first.
modes: [attach, system]
checks:
  - name: work-sampled
    phase: packing
    stack: [Main.packAndUnpack]
