title: Four threads compete, and each is owed its own CPU time
sources:
  - https://github.com/golang/go/issues/14434
  - https://github.com/jvm-profiling-tools/honest-profiler/issues/252
  - https://github.com/async-profiler/async-profiler/pull/460
cause: >-
  One timer served the whole process, and the kernel gave its signal to some threads more than to
  others. Profilers use a timer or an event for each thread, or sample each CPU.
parallel: true
checks:
  - name: thread-a-gets-its-time
    phase: a
    stack: [compete, spin_in_rival_a]
  - name: thread-b-gets-its-time
    phase: b
    stack: [compete, spin_in_rival_b]
  - name: thread-c-gets-its-time
    phase: c
    stack: [compete, spin_in_rival_c]
  - name: thread-d-gets-its-time
    phase: d
    stack: [compete, spin_in_rival_d]
