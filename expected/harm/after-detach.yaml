title: The program works on after the profiler has detached
cause: >-
  The profiler left the program stopped, left a timer running, or did not put back a handler, a
  timer or the signal mask. Profilers save what they replace, stop their own timers first, and
  restore the rest when they detach.
modes: [attach]
checks:
  - name: ordinary-work-sampled
    cause: >-
      The program had handlers for the usual profiling signals, and all three interval timers.
      Profilers take another signal and a timer of their own, or sample from outside the process.
    phase: attached
    stack: [spin_while_attached]
