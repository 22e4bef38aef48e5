title: The program works just short of V8's limit on the stack
cause: >-
  The profiler ran JavaScript or used much stack on the program's thread, or dropped a stack that it
  could not walk whole. Profilers need little room there, and keep the innermost frames.
checks:
  - name: sampled-at-the-limit
    phase: at-limit
    stack: [recurseToLimit, ..., loopAtLimit]
