title: A goroutine assists the garbage collector
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/1275]
cause: >-
  Marking runs on the system stack. Its samples were dropped, or lost their goroutine. Profilers go
  on from runtime.systemstack to the goroutine that called it.
checks:
  - name: allocator-gets-its-time
    phase: allocating
    stack: [main.allocateGarbage]
  - name: assist-goes-to-the-allocator
    of: [runtime.gcAssistAlloc1]
    stack: ["runtime.mallocgc*", ..., runtime.gcAssistAlloc1]
