title: A Python program uses sys.monitoring itself
cause: >-
  The profiler took another id than the one for profilers, or turned off another tool's events, or
  could not read a function whose instructions were instrumented.
checks:
  - name: sampled-under-early-tool
    phase: early
    stack: [watched_call, ..., spin_under_debugger]
  - name: sampled-under-late-tool
    phase: late
    stack: [watched_call, ..., spin_under_coverage]
  - name: line-of-instrumented-code
    needs: [lines]
    of: ["spin_under_*"]
    stack: [watched_call@line=watched-call]
  - name: tools-see-every-line
    fact: lines_missed
    at_most: 0
