title: New goroutines outgrow their stacks
sources:
  - https://github.com/golang/go/issues/25943
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1764
cause: >-
  The walk ended at runtime.morestack, which clears the frame pointer, or went on by the system
  stack's old contents. Profilers go on from the registers that it saved in the goroutine's record.
checks:
  - name: growth-sampled
    phase: growing
    stack: [[main.freshGoroutine], [runtime.newstack], [runtime.mcall], [main.startGoroutines]]
  - name: growth-goes-to-its-cause
    level: should
    of: [runtime.copystack]
    stack: [main.freshGoroutine, ..., runtime.copystack]
  - name: whole-or-counted
    cause: >-
      The stack stops at runtime.morestack, and nothing says so. Profilers mark such a stack, or
      count it as a failure.
    of: [runtime.copystack]
    stack: [[main.freshGoroutine, ..., runtime.copystack], [<error>, ..., runtime.copystack]]
    or_counted: unwind.failed
