title: Hundreds of Python functions are made, run and freed
cause: >-
  The profiler keeps a reference to each code object that it has seen, or a large record of it.
  Profilers copy the names that they need, and bound their caches.
cost: churn
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [spin_after_churn]
