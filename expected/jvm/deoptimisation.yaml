title: A Java frame is deoptimised while its callee works
sources:
  - https://github.com/async-profiler/async-profiler/issues/73
cause: >-
  The frame's return address leads to the handler for deoptimisation, which has no debug record, in
  code that is no longer entrant. Profilers take the original address from the frame.
shows_on: [25]
checks:
  - name: callee-sampled
    phase: stale
    stack: [Main.loadAndWork, ..., Main.spinBelowStaleFrame]
  - name: walk-passes-stale-frame
    of: [Main.spinBelowStaleFrame]
    stack: [Main.enter, Main.speculate, Main.loadAndWork]
