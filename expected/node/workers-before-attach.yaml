title: Two workers exist before the profiler attaches
sources:
  - https://github.com/nodejs/node/issues/24016
cause: >-
  Only the main thread's isolate was sampled or read. Each worker has its own, with its own heap and
  range of code, so profilers keep their state for each thread.
parallel: true
checks:
  - name: first-worker-sampled
    phase: first
    stack: [firstWorkerLoop]
  - name: second-worker-sampled
    phase: second
    stack: [secondWorkerLoop]
  - name: stacks-kept-apart
    never: [[beFirstWorker, ..., secondWorkerLoop], [beSecondWorker, ..., firstWorkerLoop]]
