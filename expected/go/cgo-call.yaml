title: Go calls C
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1516
cause: >-
  The walk ended at runtime.asmcgocall, where the stacks change. Profilers follow its frame pointer
  to the goroutine's stack.
builds: [versions, pie, static-pie, c-shared]  # stripping takes the names of C
checks:
  - name: call-sampled
    phase: in-c
    stack: [[main.callC], [c_leaf]]
  - name: go-callers-of-c
    level: should
    needs: [native-frames]
    of: [c_leaf]
    stack: [main.main, ..., main.callC, ..., c_entry, c_leaf]
