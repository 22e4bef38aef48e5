title: A goroutine works on the system stack
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/1275
cause: >-
  The walk ended at runtime.systemstack. Profilers follow its frame pointer to the goroutine's
  stack, or read the goroutine's saved registers.
checks:
  - name: goroutine-frames-kept
    phase: switched
    stack: [main.onGoroutine, "main.lookUpCallers{21}"]
