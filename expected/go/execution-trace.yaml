title: The program traces itself with runtime/trace
cause: >-
  The profiler held the tracer, which serves one caller at a time, or its signal handler met the
  tracer's buffers while they were being set up or freed. Profilers leave the tracer to the program.
racy: true
checks:
  - name: traced-work-sampled
    phase: traced
    stack: [main.workInRegions]
