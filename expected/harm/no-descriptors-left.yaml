title: The program runs out of descriptors for a while
cause: >-
  The profiler could not open a file, a pipe or an event, and aborted or gave up for good. Profilers
  open what the handler needs as they start, and go on without what they cannot get.
checks:
  - name: sampled-afterwards
    phase: ordinary
    stack: [spin_with_descriptors_again]
  - name: own-descriptors-open
    cause: The profiler closed a number that it had failed to open, and that was the program's.
    fact: descriptors_closed
    at_most: 0
