title: The event loop sleeps between bursts of work
sources:
  - https://github.com/nodejs/node/pull/37868
  - https://github.com/googleapis/cloud-profiler-nodejs/issues/38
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
