title: The program has timers of its own, and leaves a handler by siglongjmp
cause: >-
  The program's signal interrupted the profiler's handler and never returned to it, so a lock stayed
  taken or an event was not armed again. Profilers block the program's signals while their handler
  runs, with sa_mask.
racy: true
checks:
  - name: sampled-after-timeouts
    phase: ordinary
    stack: [spin_after_timeouts]
  - name: own-ticks-arrive
    cause: The profiler took ITIMER_REAL, ITIMER_VIRTUAL or their signal back from the program.
    fact: timers_silenced
    at_most: 0
  - name: no-foreign-ticks
    level: should
    cause: The profiler went on sending SIGALRM or SIGVTALRM after the program had taken it.
    fact: foreign_ticks
    at_most: 0
