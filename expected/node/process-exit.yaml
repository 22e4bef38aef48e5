title: The program changes its folder and calls process.exit
cause: >-
  The profile was to be written asynchronously, on 'beforeExit', or to a relative path. Profilers
  fix the path at the start, and write at once on 'exit'.
checks:
  - name: work-sampled
    phase: work
    stack: [loopBeforeExit]
