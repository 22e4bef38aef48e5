title: A goroutine assists the garbage collector
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/1275]
cause: >-
  Marking runs on the system stack. Its samples were dropped, lost their goroutine, or got the frames
  of another that had run on the thread. Profilers go on from runtime.systemstack to the goroutine
  that called it.
parallel: true
checks:
  - name: allocator-gets-its-time
    phase: allocating
    stack: [main.allocateGarbage]
  - name: assist-goes-to-the-allocator
    of: [runtime.gcAssistAlloc1]
    stack: ["runtime.mallocgc*", ..., runtime.gcAssistAlloc1]
  - name: workers-are-not-the-allocator
    of: [runtime.gcDrain]
    stack: [runtime.gcBgMarkWorker, ..., runtime.gcDrain]
