title: Workers return, exit, throw and are terminated
sources:
  - https://github.com/DataDog/pprof-nodejs/pull/121
  - https://github.com/DataDog/pprof-nodejs/pull/215
cause: >-
  What the profiler had for a worker was freed too early, used after its isolate had gone, or shared
  with the main thread. Profilers finish a worker's profile in a hook that every ending runs.
checks:
  - name: brief-workers-sampled
    phase: brief
    stack: [briefWorkerLoop]
  - name: main-thread-still-sampled
    phase: afterwards
    stack: [loopAfterWorkers]
