title: The first sample of the process, and of a thread, lands inside malloc
sources: [https://github.com/tikv/pprof-rs/pull/282]
cause: >-
  The signal handler allocated while it had interrupted malloc, which is a deadlock with any
  allocator that has a lock. Profilers set their unwinder up before they start the timer.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_outside_malloc]
  - name: first-sample-allocates-nothing
    fact: calls_in_first_samples
    at_most: 0
  - name: new-thread-allocates-nothing
    cause: >-
      The handler allocated in a thread's first sample, often for a thread-local variable. Profilers
      use the initial-exec model, or prepare each thread as it starts.
    fact: calls_in_new_thread
    at_most: 0
  - name: new-library-allocates-nothing
    cause: >-
      The handler allocated after a dlopen, to learn of the library or in __tls_get_addr. Profilers
      do the first outside the handler, and avoid the second with the initial-exec model.
    fact: calls_after_dlopen
    at_most: 0
