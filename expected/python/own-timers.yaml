title: A Python program uses SIGPROF, SIGVTALRM, SIGALRM and their timers itself
sources: [https://github.com/plasma-umass/scalene/pull/977]
cause: >-
  The program and the profiler wanted the same signal or timer, and a process has one of each.
  Profilers use a real-time signal that nobody else has taken, or sample from another thread.
checks:
  - name: sampled-with-early-timers
    phase: early
    stack: [spin_with_early_timers]
  - name: sampled-with-late-timers
    phase: late
    stack: [spin_with_late_timers]
  - name: own-ticks-arrive
    level: should
    fact: silent_timers
    at_most: 0
  - name: own-intervals-kept
    level: should
    fact: changed_timers
    at_most: 0
  - name: no-foreign-ticks
    level: should
    fact: foreign_ticks
    at_most: 0
