title: Generated code is sampled between the pop of its frame pointer and its return
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/136
cause: >-
  The frame pointer was followed although the frame was gone. Profilers look at the instructions
  around the address, and take the return address from the top of the stack.
needs: [jit-maps, names]
checks:
  - name: generated-code-sampled
    phase: epilogue
    stack: [polling_epilogue, $]
  - name: caller-not-skipped
    level: should
    of: [polling_epilogue]
    stack: [main, call_generated, polling_epilogue]
