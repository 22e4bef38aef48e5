title: Threads wait in read, epoll_wait and nanosleep while a goroutine works
cause: >-
  A profiling signal reached a thread that was waiting. SA_RESTART saves read, but not epoll_wait or
  nanosleep. Profilers signal only the thread that is using the CPU.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [main.chainTop]
  - name: read-not-interrupted
    cause: The signal handler was installed without SA_RESTART.
    fact: read_eintr
    at_most: 0
  - name: epoll-not-interrupted
    level: should
    fact: epoll_eintr
    at_most: 0
  - name: nanosleep-not-interrupted
    level: should
    fact: nanosleep_eintr
    at_most: 0
