title: Hundreds of Java threads come and go
cause: >-
  A sample met a thread that was half set up or half gone, or something that the profiler keeps for
  each thread outlives it: a timer, a perf event or a buffer. Profilers free those when the thread
  ends.
cost: churn
racy: true
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [Main.spinAfterChurn]
