title: A Python program works at its recursion limit
cause: >-
  The profiler called Python functions on the sampled thread, and they counted towards the program's
  limit. Profilers read the frames in C, or from another thread.
checks:
  - name: sampled-at-limit
    phase: deep
    stack: [descend_and_spin, ..., spin_at_limit]
  - name: no-recursion-error
    fact: recursion_errors
    at_most: 0
