title: Hundreds of processes come and go
cause: >-
  Something that the profiler keeps for each process outlives it: a pidfd, a file under /proc, its
  mappings or its caches. Profilers free that when the process exits, or keep a bounded number.
cost: churn
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [spin_after_churn]
