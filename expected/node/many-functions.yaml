title: Two thousand functions share the time
cause: >-
  A table of functions or of stacks was full, and what came later was dropped or left without a
  name. Profilers grow such tables, or evict from them.
checks:
  - name: handlers-named
    phase: dispatching
    stack: [dispatchRequests, ..., "handler*"]
