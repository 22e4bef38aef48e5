title: Threads of C call Go without end
sources:
  - https://github.com/golang/go/issues/70529
  - https://github.com/golang/go/pull/80890
cause: >-
  A sample in the middle of a callback has a stack of neither kind, and the profiler crashed on it
  or on writing it. Profilers check each step, and never assume that one address has one stack.
racy: true
parallel: true
checks:
  - name: goroutine-sampled
    phase: storm
    stack: [main.workInStorm]
