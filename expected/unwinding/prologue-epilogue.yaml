title: Samples land while a frame is half built
sources:
  - https://github.com/google/orbit/pull/2307
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/1578
  - https://github.com/pixie-io/pixie/pull/896
cause: >-
  In a prologue or an epilogue the frame pointer belongs to the caller, so a walk along it skips
  that caller. Profilers take the first step by the unwind tables, or look at the instruction. In an
  epilogue the tables still name the slot that was just popped, so a copy of the stack has to start
  below the stack pointer.
builds: [clang, i386]
checks:
  - name: calls-sampled
    phase: calls
    stack: [[call_in_tight_loop, $], [tiny_function, $]]
  - name: direct-caller-kept
    level: should
    of: [tiny_function]
    stack: [call_in_tight_loop, tiny_function]
  - name: stack-whole
    needs: [unwind-tables]
    of: [tiny_function]
    stack: [main, call_in_tight_loop, tiny_function]
