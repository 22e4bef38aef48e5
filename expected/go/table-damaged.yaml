title: The header of the runtime's table lies
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1559
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/1602
cause: >-
  A count or an offset in .gopclntab was trusted, and the profiler crashed or hung on it. Profilers
  hold each against the table's size, and treat a file whose table is unsound as native code.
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
