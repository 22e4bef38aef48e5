title: Over a hundred Go programs come and go
cause: >-
  Something that the profiler keeps for each Go process outlives it: a descriptor, a mapping of the
  runtime's table, or an entry of a BPF map. Profilers free that when the process exits.
cost: churn
needs: [children]
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [main.chainTop]
