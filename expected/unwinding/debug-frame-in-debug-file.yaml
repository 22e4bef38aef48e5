title: The unwind rules are only in a separate debug file
sources:
  - https://github.com/async-profiler/async-profiler/pull/1758
cause: >-
  The debug file is opened for names only. Profilers look in it for .debug_frame too.
checks:
  - name: leaf-sampled
    phase: chain
    stack: [spin_in_chain, $]
  - name: stack-whole
    level: should
    needs: [unwind-tables]
    of: [spin_in_chain]
    stack: [main, outer_caller, inner_caller, spin_in_chain]
