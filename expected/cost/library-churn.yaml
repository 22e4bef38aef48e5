title: Hundreds of libraries are loaded and unloaded
cause: >-
  Something that the profiler keeps for each file outlives its last mapping: its descriptor, its
  symbols or its unwind table. Profilers keep a bounded number of files, and drop the oldest.
cost: churn
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [spin_after_churn]
