title: Go programs have no section for the runtime's table
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1559]
cause: >-
  A file that says that it is Go was trusted to have .gopclntab, and the profiler crashed without
  it. Profilers search the loaded segments for the table, or treat the file as native code.
needs: [children]
builds: [executables]
checks:
  - name: sound-program-sampled
    phase: sound
    stack: [main.chainTop, main.chainMiddle, main.spin]
  - name: damaged-copies-sampled
    cause: >-
      The samples of a program whose table cannot be read were dropped. Profilers keep them, with or
      without names, and if need be as a mark of failure alone.
    process: damaged
    of: [...]
    never: [main.chainTop]
