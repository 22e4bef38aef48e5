title: The program counts its coverage, and works while it is paused
cause: >-
  The debugger replaced the code that the profiler knew, or the walk ended in the inspector's
  frames. Profilers take the new code's events, and leave coverage and pauses to the program.
checks:
  - name: paused-function-kept
    phase: paused
    stack: [pausesItself, ..., whilePaused]
