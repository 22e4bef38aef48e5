title: An instance of a generic function is inlined into another instance of it
sources: [https://github.com/golang/go/issues/64641]
cause: >-
  The two instances were compared by their names without type arguments and taken for a recursion,
  so the inner one became a call of its own. Profilers keep all calls that are inlined at one address
  in one location. Go mended that in 1.22.
checks:
  - name: work-sampled
    phase: inlined
    stack: [main.callerOfInstances, ..., "main.swapTypes[*]"]
  - name: instances-are-inlined-calls
    level: should
    needs: [unwind-tables]
    of: ["main.swapTypes[*]"]
    stack: [main.callInstances, "main.swapTypes[*]", $]
