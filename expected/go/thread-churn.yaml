title: Hundreds of threads come and go
cause: >-
  Something that the profiler keeps for each thread outlives it: a timer, an event's descriptor or a
  buffer. Profilers free that when the thread exits.
cost: churn
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [main.chainTop]
