title: The program relies on errno keeping its value
sources:
  - https://github.com/tikv/pprof-rs/pull/128
  - https://github.com/DataDog/dd-trace-dotnet/pull/3370
  - https://github.com/DataDog/java-profiler/pull/756
cause: >-
  A call in the signal handler failed and set errno, often on purpose, to test whether an address
  can be read. Handlers save errno first and restore it last.
checks:
  - name: work-sampled
    cause: This is ordinary work. Sampling stopped, or the rate is not the one that was asked for.
    phase: watching
    stack: [watch_errno]
  - name: errno-unchanged
    fact: errno_changes
    at_most: 0
