title: One thread works while ten sleep
sources:
  - https://github.com/benfred/py-spy/issues/92
  - https://github.com/benfred/py-spy/issues/279
cause: >-
  Threads were sampled by the wall clock, whether or not they ran. A CPU profiler samples by CPU
  time, or looks at a thread's state first.
checks:
  - name: working-thread-sampled
    phase: awake
    stack: [spin_among_sleepers]
  - name: sleepers-not-sampled
    never: [[sleeping_thread], [read], ["*_read"]]
