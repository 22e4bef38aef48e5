title: The time is spent in a Java loop that has no safepoint
cause: >-
  The stack was taken by GetStackTrace or another call that waits for a safepoint. Profilers walk it
  where the signal or the interrupt finds the thread.
checks:
  - name: loop-gets-its-time
    phase: loop
    stack: [Main.hotCaller, Main.hotLoop]
  - name: next-safepoint-not-blamed
    of: [Main.hotCaller]
    never: [[Main.hotButInnocent], [Main.hotCaller, $]]
