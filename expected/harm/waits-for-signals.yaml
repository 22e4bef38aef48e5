title: The program blocks its signals, and fetches them with signalfd and sigtimedwait
cause: >-
  A thread accepted a signal that all of the program's had blocked. Profilers start their own
  threads with all signals blocked, and unblock only their own signal in the program's.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_before_blocking]
  - name: own-signals-arrive
    fact: signals_lost
    at_most: 0
  - name: real-time-queue-unchanged
    level: should
    cause: >-
      The profiler uses SIGRTMIN, which is the first real-time signal that a program takes.
      Profilers choose a higher one.
    fact: queue_altered
    at_most: 0
