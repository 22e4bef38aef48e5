title: A thread works inside a callback of dl_iterate_phdr while another works outside
sources: [https://github.com/tikv/pprof-rs/pull/85]
cause: >-
  One thread's signal handler holds the profiler's lock and waits for the loader's, while the thread
  that holds the loader's waits in its handler for the profiler's. The pc is outside libc, so only a
  guard around all of dl_iterate_phdr helps, or a handler that never waits for a lock.
builds: [all]
racy: true
parallel: true
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_beside_callback]
  - name: callback-sampled
    level: should
    cause: >-
      Samples were dropped while the thread held the loader's lock. An unwinder that takes no lock
      can keep them.
    phase: callback
    stack: [slow_callback, spin_under_loader_lock]
