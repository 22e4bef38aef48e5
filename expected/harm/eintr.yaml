title: Threads wait in read, poll and nanosleep while another works
sources:
  - https://github.com/gperftools/gperftools/issues/1089
  - https://github.com/tikv/pprof-rs/pull/167
  - https://github.com/plasma-umass/coz/issues/148
cause: >-
  A profiling signal reached a thread that was waiting. SA_RESTART saves read, but not poll or
  nanosleep. Profilers install their handler with it, and signal only the thread that is using the
  CPU.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_beside_waiters]
  - name: read-not-interrupted
    cause: The signal handler was installed without SA_RESTART.
    fact: read_eintr
    at_most: 0
  - name: poll-not-interrupted
    level: should
    cause: >-
      A waiting thread was signalled, and SA_RESTART does not restart poll. Profilers signal only
      the thread that is using the CPU.
    fact: poll_eintr
    at_most: 0
  - name: nanosleep-not-interrupted
    level: should
    cause: >-
      A waiting thread was signalled, and SA_RESTART does not restart nanosleep. Profilers signal
      only the thread that is using the CPU.
    fact: nanosleep_eintr
    at_most: 0
