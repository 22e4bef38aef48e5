title: The unwind rules are only in .debug_frame
sources:
  - https://github.com/async-profiler/async-profiler/issues/1320
  - https://github.com/parca-dev/parca-agent/issues/617
cause: >-
  The file has an .eh_frame, from its start-up code, so .debug_frame is never opened. Profilers
  fall back to it for each address that .eh_frame leaves out.
builds: [clang, no-pie, i386]
checks:
  - name: leaf-sampled
    phase: chain
    stack: [spin_under_debug_frame, $]
  - name: stack-whole
    needs: [unwind-tables]
    of: [spin_under_debug_frame]
    stack: [main, outer_caller, inner_caller, spin_under_debug_frame]
