title: 500 threads run under a limit of 256 descriptors
sources: [https://github.com/dial9-rs/dial9/issues/314]
cause: >-
  An event for each thread takes a descriptor, and the limit was reached. A profiler outside the
  process raises its own RLIMIT_NOFILE or samples each CPU; one inside uses timers, which take no
  descriptor.
parallel: true
checks:
  - name: first-thread-sampled
    phase: first
    stack: [one_of_many, spin_in_first_of_many]
  - name: last-thread-sampled
    phase: last
    stack: [one_of_many, spin_in_last_of_many]
