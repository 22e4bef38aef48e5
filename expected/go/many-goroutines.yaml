title: A thousand goroutines take turns on two threads
cause: >-
  Something was kept for a thread that belongs to a goroutine, such as its stack's bounds or its
  outer frames, or goroutines that waited were sampled too. Profilers walk the running goroutine's
  stack anew in each sample.
parallel: true
checks:
  - name: turns-sampled
    phase: turns
    stack: [[main.readerLoop], [main.writerLoop], [runtime.mcall]]
  - name: reader-on-its-own-stack
    of: [main.turnOfReader]
    stack: [main.readerLoop, main.turnOfReader]
  - name: writer-on-its-own-stack
    of: [main.turnOfWriter]
    stack: [main.writerLoop, main.turnOfWriter]
