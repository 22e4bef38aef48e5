title: Threads use every key, and work in their keys' destructors
cause: >-
  A sample came after the profiler had freed its data for the thread, or the profiler used a key
  that it had failed to create. Profilers create their keys as they start, and stop a thread's timer
  before they free anything.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_threads]
  - name: own-values-unchanged
    fact: values_changed
    at_most: 0
  - name: destructors-run
    cause: >-
      The profiler's wrapper of the thread, or of pthread_exit, ended it before its destructors.
    fact: destructors_missed
    at_most: 0
