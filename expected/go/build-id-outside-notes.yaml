title: The build id lies outside every PT_NOTE
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1614]
cause: >-
  Only the PT_NOTE segments were searched for the build id, and Go's linker covers only its own note
  with one. Profilers read the section .note.gnu.build-id too.
needs: [children, native-programs]
builds: [versions, pie, stripped]  # which Go's own linker links
checks:
  - name: program-named
    phase: chain
    stack: [main.chainTop, main.chainMiddle, main.spin]
