title: Hundreds of scripts are compiled and collected
cause: >-
  Something that the profiler keeps for each script outlives it: the script itself, a copy of its
  source, or its table of lines. Profilers hold code weakly, and keep a bounded number of scripts.
cost: churn
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [loopAfterChurn]
