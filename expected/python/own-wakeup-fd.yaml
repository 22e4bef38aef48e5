title: A Python program counts its signals through set_wakeup_fd
cause: >-
  The profiler swallowed a signal that arrived while it had the thread stopped, or took the wake-up
  descriptor. Profilers hand such a signal back when they let the thread go on.
racy: true
checks:
  - name: sender-sampled
    phase: signalled
    stack: [send_signals]
  - name: each-signal-arrives-once
    fact: signals_lost_or_doubled
    at_most: 0
  - name: no-foreign-wakeups
    level: should
    cause: >-
      The profiler's signal has a handler in Python, so each sample wakes the program's event loop.
      Profilers install theirs from C.
    fact: foreign_wakeups
    at_most: 0
