title: A worker starts late, and starts another
sources:
  - https://github.com/DataDog/pprof-nodejs/pull/121
cause: >-
  Isolates, or the memory that holds generated code, were looked for only at the start. Profilers
  follow new threads and new executable mappings.
checks:
  - name: late-worker-sampled
    phase: late
    stack: [beLateWorker, ..., lateWorkerLoop]
  - name: nested-worker-sampled
    phase: nested
    stack: [beNestedWorker, ..., nestedWorkerLoop]
