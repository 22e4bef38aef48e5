title: Node's main thread burns CPU three calls deep
cause: >-
  Nothing here is hard, so look at the set-up. A profiler that reads perf maps needs `environment:
  {NODE_OPTIONS: --perf-basic-prof --interpreted-frames-native-stack}` in its adapter.
checks:
  - name: chain-sampled
    phase: chain
    stack: [chainTop, ..., chainMiddle, ..., chainLeaf]
  - name: chain-in-order
    of: [chainLeaf]
    never:
      - [chainLeaf, ..., "chain*"]
      - [chainMiddle, ..., chainMiddle]
      - [chainTop, ..., chainTop]
