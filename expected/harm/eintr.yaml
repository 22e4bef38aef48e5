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
    phase: ordinary
    stack: [spin_beside_waiters]
  - name: read-not-interrupted
    fact: read_eintr
    at_most: 0
  - name: poll-not-interrupted
    level: should
    fact: poll_eintr
    at_most: 0
  - name: nanosleep-not-interrupted
    level: should
    fact: nanosleep_eintr
    at_most: 0
