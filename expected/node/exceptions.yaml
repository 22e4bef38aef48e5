title: Errors are thrown and caught without pause
cause: >-
  Samples in V8's runtime were dropped or lost their JavaScript callers. Profilers cross the frame
  by which JavaScript calls C++, also while V8 unwinds.
checks:
  - name: throwing-sampled
    phase: throwing
    stack: [aboveHandler, ..., catchErrors]
  - name: thrower-below-its-callers
    of: [throwError]
    stack: [catchErrors, ..., passThrough, ..., throwError]
