title: An interpreter is slow to start
sources: [https://github.com/P403n1x87/austin/commit/1a0cf1b654634d2f5afff317a9f2b0fe20277ae0]
cause: >-
  The process was examined while the interpreter was loading, and the profiler gave up or kept what
  it saw. Profilers look again until the interpreter is there, or the process has gone.
needs: [children]
racy: true
checks:
  - name: sampled-once-started
    phase: started
    stack: [spin_after_slow_start]
