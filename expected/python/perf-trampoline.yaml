title: Each Python call goes through a stub that was generated for perf
sources: [https://github.com/python/cpython/pull/136500]
cause: >-
  The native stack ended at the first stub, and the Python frames beyond it were dropped with it.
  Profilers follow the interpreter's list of frames, however far the native stack reaches.
checks:
  - name: callers-beyond-stubs
    phase: stubs
    stack: [outer_call, ..., inner_call, ..., spin_behind_stubs]
