title: The event loop sleeps between bursts of work
cause: >-
  The time asleep was given to the last callback, or counted as work. Profilers sample by CPU time,
  or mark the samples that are taken while the loop waits.
checks:
  - name: bursts-sampled
    phase: bursts
    stack: [burstOfWork]
  - name: sleep-not-sampled
    needs: [native-frames, exact-rate]
    never: ["*epoll_*wait*@libc.so*"]
