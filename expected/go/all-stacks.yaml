title: The program prints the stacks of all its goroutines without end
sources: [https://github.com/golang/go/issues/29448]
cause: >-
  A sample interrupted the runtime's own unwinder and shared its state, or was dropped because the
  world was stopped. Profilers walk with state of their own, and take no lock of the runtime's.
racy: true
checks:
  - name: dumping-sampled
    phase: dumping
    stack: [main.dumpAllStacks]
  - name: dumped-goroutine-not-sampled
    never: [main.parkForGood]
  - name: dumps-are-right
    fact: wrong_dumps
    at_most: 0
