title: One goroutine works while four wait
cause: >-
  Threads or goroutines were sampled by the wall clock, whether or not they ran. A CPU profiler
  samples by CPU time, or looks at their state first.
checks:
  - name: working-goroutine-sampled
    phase: awake
    stack: [main.chainTop]
  - name: sleepers-not-sampled
    never: [[main.sleepOnChannel], [main.sleepOnTimer], [main.sleepInPoller], [main.sleepInKernel]]
