title: A build id lies behind another vendor's note, in the second segment of notes
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1554
cause: >-
  Only the first PT_NOTE, or the section .note.gnu.build-id, was read; or a note was taken by its
  type alone, or its padding was missed. Profilers walk every note of every segment, and compare the
  owner too.
checks:
  - name: leaf-sampled
    phase: libraries
    stack: [spin_under_libraries, $]
  - name: libraries-named
    of: [spin_under_libraries]
    stack:
      - [main, plain_call, call_odd_library, odd_call, spin_under_libraries]
      - [main, work_through_libraries, plain_call, call_odd_library, odd_call, spin_under_libraries]
