title: One Python thread works while four wait
sources:
  - https://github.com/benfred/py-spy/issues/92
  - https://github.com/benfred/py-spy/issues/279
cause: >-
  Every thread of the interpreter was sampled, whether or not it ran. A CPU profiler samples by CPU
  time, or looks at a thread's state first.
checks:
  - name: working-thread-sampled
    phase: awake
    stack: [spin_among_sleepers]
  - name: sleepers-not-sampled
    never: ["asleep_*"]
