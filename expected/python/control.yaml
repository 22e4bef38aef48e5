title: One Python thread burns CPU three calls deep
cause: >-
  Nothing here is hard, so look at the set-up: whether the profiler knows this version of Python,
  and the sampling rate that it really delivers. FT_PYTHON names another interpreter.
checks:
  - name: chain-sampled
    phase: chain
    stack: [chain_top, ..., chain_middle, ..., chain_leaf]
  - name: chain-in-order
    of: [chain_leaf]
    never:
      - [chain_leaf, ..., "chain_*"]
      - [chain_middle, ..., chain_middle]
      - [chain_top, ..., chain_top]
