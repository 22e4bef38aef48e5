title: One goroutine burns CPU three calls deep
cause: >-
  Nothing here is hard, so look at the set-up. Go has no .eh_frame: profilers follow its frame
  pointers, or read .debug_frame or the runtime's own table.
checks:
  - name: chain-sampled
    phase: chain
    stack: [main.chainTop, main.chainMiddle, main.spin]
  - name: chain-whole
    of: [main.spin]
    stack: [main.main, ..., main.chainTop, main.chainMiddle, main.spin]
