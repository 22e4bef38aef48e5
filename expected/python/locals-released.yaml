title: A Python function's variables must be freed when it returns
cause: >-
  The profiler kept frame objects, or left them in a cycle, and they keep their variables. Profilers
  copy the names and lines, and let go of the frames at once.
checks:
  - name: holder-sampled
    phase: holding
    stack: [hold_resource, ..., spin_with_resource]
  - name: variables-freed
    fact: still_alive
    at_most: 2  # the last sample may still be at hand
