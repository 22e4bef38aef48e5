title: A Python program uses sys.setprofile and sys.settrace itself
cause: >-
  The program and the profiler wanted the same hook, and a thread has one of each. Profilers read
  the frames from a signal or another thread, or pass each event on to the program's hook.
checks:
  - name: sampled-with-early-hooks
    phase: early
    stack: [work_with_hooks, ..., spin_with_early_hooks]
  - name: sampled-with-late-hooks
    phase: late
    stack: [work_with_hooks, ..., spin_with_late_hooks]
  - name: hooks-see-every-call
    fact: calls_missed
    at_most: 0
  - name: hooks-stay
    fact: hooks_replaced
    at_most: 0
