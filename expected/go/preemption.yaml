title: Two loops without calls preempt each other on one thread
cause: >-
  The runtime's own signal switched goroutines, and the profiler kept the stack or the bounds of the
  one before, or lost its own signal to the runtime's. Profilers start from the thread's registers
  in every sample.
checks:
  - name: loops-sampled
    phase: rivals
    stack: [[main.firstRival, main.loopWithoutCalls], [main.secondRival, main.loopWithoutCalls]]
  - name: each-has-half
    of: [main.loopWithoutCalls]
    stack: [main.firstRival, main.loopWithoutCalls]
    share: 0.5
