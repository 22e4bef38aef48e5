title: A native thread joins the JVM, and is sampled at each step of storing its identity
sources:
  - https://github.com/async-profiler/async-profiler/issues/1743
  - https://github.com/async-profiler/async-profiler/pull/1771
cause: >-
  The signal handler called pthread_getspecific between the two stores of pthread_setspecific, and
  glibc then took the slot for stale and wiped it. The JVM crashes at that thread's next fault.
  Profilers store the value again, or find the thread in another way.
modes: [attach, system]
checks:
  - name: guest-sampled
    phase: guest
    stack: [Main.workAsGuest, ..., Main.spinAsGuest]
