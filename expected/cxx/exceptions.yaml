title: Exceptions are thrown through destructors in a loop
sources:
  - https://github.com/scylladb/seastar/pull/2714
cause: >-
  A profiler that unwinds with libgcc interrupted libgcc, or the walk stopped in the unwinder's
  large frames. Profilers use an unwinder of their own.
needs: [unwind-tables]
racy: true
checks:
  - name: time-goes-to-the-catcher
    phase: throwing
    stack: [main, "catch_often*"]
