title: A build id lies in a section that no segment covers
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1614
cause: >-
  Notes were read only through the program headers. Profilers also read the sections of the type
  SHT_NOTE.
checks:
  - name: leaf-sampled
    phase: libraries
    stack: [spin_under_libraries, $]
  - name: libraries-named
    of: [spin_under_libraries]
    stack:
      - [main, plain_call, call_odd_library, odd_call, spin_under_libraries]
      - [main, work_through_libraries, plain_call, call_odd_library, odd_call, spin_under_libraries]
