title: An instance of a generic function is inlined into another instance of it
sources: [https://github.com/golang/go/issues/64641]
cause: >-
  The two instances were compared by their names without type arguments and taken for a recursion,
  so the inner one became a call of its own. Profilers keep all calls that are inlined at one
  address in one location. Go mended that in 1.22.
checks:
  - name: work-sampled
    phase: inlined
    stack: [main.callerOfInstances]
  # Only where main.countDown is marked as inlined, or left out, is an instance the innermost frame.
  # A profile that shows inlined calls without marks has just main.spin here.
  - name: one-frame-for-both-instances
    needs: [unwind-tables]
    of: [["main.swapTypes[*]", $], [main.spin]]
    stack: [[main.callInstances, "main.swapTypes[*]", $], [main.spin]]
