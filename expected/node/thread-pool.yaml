title: Native work runs in libuv's pool beside JavaScript
cause: >-
  A thread without an isolate was skipped, or its ticks were given the main thread's stack.
  Profilers take each sample from the thread that used the time.
parallel: true
checks:
  - name: main-thread-not-blamed
    phase: main
    stack: [loopBesidePool]
  - name: pool-sampled
    needs: [native-frames]
    phase: pool
    stack: [pool_execute, pool_spin]
  - name: no-javascript-in-pool
    needs: [native-frames]
    of: [pool_spin]
    never: [[loopBesidePool], [timeTask]]
