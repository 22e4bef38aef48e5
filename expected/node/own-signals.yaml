title: The program listens for SIGUSR1, SIGUSR2 and the alarms
cause: >-
  The profiler sent SIGUSR1 to start the inspector, or took one of these signals for itself.
  Profilers leave alone a signal that the program handles.
checks:
  - name: sampled-among-listeners
    phase: listening
    stack: [amongListeners]
  - name: own-signals-arrive
    fact: lost_signals
    at_most: 0
  - name: no-foreign-signals
    level: should
    fact: foreign_signals
    at_most: 0
