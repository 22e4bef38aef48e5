title: A thread watches how much of its time is taken
cause: >-
  Each sample does too much in the interrupt or the signal handler, or the profiler spins while it
  waits. Profilers copy what they need, do the rest elsewhere, and sleep until there is work.
cost: overhead
checks:
  - name: watcher-sampled
    phase: watching
    stack: [ft_gauge]
