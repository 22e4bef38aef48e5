title: The program uses AsyncLocalStorage and async_hooks
cause: >-
  The profiler replaced the hooks or the context that V8 carries across an await, or stopped when
  the program turned its own off. Profilers add a hook and a storage of their own.
shows_on: [24]
checks:
  - name: requests-sampled
    phase: requests
    stack: [followRequest, ..., insideRequest]
