title: Go calls C without frame pointers, which calls Go
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1516]
cause: >-
  The stacks were linked by frame pointers alone, and the C code had broken that chain. Profilers
  unwind it by its CFI, or go on from the registers that the goroutine's record holds.
builds: [versions, pie, static-pie, c-shared]  # stripping takes the names of C
checks:
  - name: both-sides-sampled
    phase: crossing
    stack: [[main.callIntoC], [c_spinner], [main.workInCallback]]
  - name: go-callers-of-callback
    level: should
    needs: [unwind-tables]
    of: [main.workInCallback]
    stack: [main.callIntoC, ..., main.workInCallback]
  - name: go-callers-of-c
    level: should
    needs: [native-frames, unwind-tables]
    of: [c_spinner]
    stack: [main.callIntoC, ..., c_between, c_spinner]
