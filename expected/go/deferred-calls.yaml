title: Deferred functions run on a return and in a nested panic
cause: >-
  A call of runtime.gopanic is the last instruction of its function, so its return address lies
  beyond it; or a frame was lost with the wrapper of a deferred call. Profilers look a caller up one
  byte earlier.
checks:
  - name: deferred-functions-sampled
    phase: deferring
    stack: [main.deferBothWays, ..., main.spin]
  - name: below-the-returning-function
    of: [main.runsOnReturn]
    stack: [main.deferBothWays, main.deferInLoop, ..., main.runsOnReturn]
  - name: below-both-panics
    of: [main.runsInPanic]
    stack: [main.catchPanics, main.panicFirst, ..., main.panicAgain, ..., main.runsInPanic]
