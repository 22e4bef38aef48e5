# ci/tests/test_sigprof.py also has a profiler really do each of these.
- case: harm/eintr
  bug: a handler without SA_RESTART interrupts every thread
  damage:
    - {fact: read_eintr, set: 50}
  fails: read-not-interrupted
- case: harm/errno-clobber
  bug: the handler does not restore errno
  damage:
    - {fact: errno_changes, set: 50}
  fails: errno-unchanged
- case: harm/close-all-fds
  bug: the profiler writes to a descriptor that it has lost
  damage:
    - {fact: descriptors_touched, set: 1}
  fails: own-files-untouched
- case: harm/malloc-deadlock
  bug: the handler allocates
  damage:
    - {harm: it hung}
  fails: workload-survives
- case: harm/fork-livelock
  bug: each signal restarts fork
  damage:
    - {harm: it hung}
  fails: workload-survives
- case: harm/fork-lock-held
  bug: a child inherits the profiler's lock
  damage:
    - {harm: it hung}
  fails: workload-survives
- case: harm/garbage-rbp
  bug: the handler follows the frame pointer
  damage:
    - {harm: it crashed}
  fails: workload-survives
- case: harm/exec-sigprof
  bug: the timer outlives the exec
  damage:
    - {harm: a child was killed}
  fails: workload-survives
