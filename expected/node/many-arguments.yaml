title: A call has 5,000 arguments
cause: >-
  A frame pointer that leads far up the stack was taken for a bad one. Profilers accept any that
  stays within the thread's stack.
checks:
  - name: callee-sampled
    phase: spread
    stack: [takesMany]
  - name: whole-or-marked
    of: [takesMany]
    stack: [[aboveLargeFrame, ..., passesMany, ..., takesMany], [<error>, ..., takesMany]]
  - name: whole
    level: should
    of: [takesMany]
    stack: [aboveLargeFrame, ..., passesMany, ..., takesMany]
