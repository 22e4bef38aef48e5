title: A Java thread burns CPU three calls deep
cause: >-
  Nothing here is hard, so look at the set-up. A profiler that reads perf maps needs `environment:
  {JAVA_TOOL_OPTIONS: -XX:+PreserveFramePointer -Dflametest.perfmap=true}` in its adapter.
checks:
  - name: chain-sampled
    phase: chain
    stack: [Main.chainTop, Main.chainMiddle, Main.chainLeaf]
  - name: chain-whole
    of: [Main.chainLeaf]
    stack: [Main.chainTop, Main.chainMiddle, Main.chainLeaf, $]
