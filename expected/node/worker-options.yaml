title: A worker has an environment and limits of its own
sources:
  - https://github.com/nodejs/node/issues/52825
  - https://github.com/nodejs/node/pull/52827
cause: >-
  The profiler reaches workers through options or variables that they inherit, and one with its own
  environment did not. Profilers hand themselves on whatever a worker is given.
checks:
  - name: configured-worker-sampled
    phase: configured
    stack: [configuredWorkerLoop]
