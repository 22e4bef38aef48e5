title: One thread burns CPU three calls deep
cause: >-
  Nothing here is hard, so look at the set-up: the command, the sampling rate that the profiler
  really delivers, and whether it writes call stacks with function names.
builds: [all]
checks:
  - name: chain-sampled
    phase: chain
    stack: [chain_top, chain_middle, chain_leaf]
  - name: chain-whole
    of: [chain_leaf]
    stack: [chain_top, chain_middle, chain_leaf, $]
