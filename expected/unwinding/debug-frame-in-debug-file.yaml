title: A stripped program has its unwind rules only in a separate debug file
sources:
  - https://github.com/async-profiler/async-profiler/pull/1758
cause: >-
  The debug file is opened for names only, or not at all. Profilers look in it for .debug_frame too,
  or report that the stack is cut.
checks:
  - name: leaf-sampled
    phase: chain
    stack: [spin_in_chain, $]
  - name: whole-or-marked
    needs: [unwind-tables]
    of: [spin_in_chain]
    stack:
      - [main, outer_caller, inner_caller, spin_in_chain]
      - [<error>, ..., spin_in_chain]
  - name: whole-or-counted
    needs: [unwind-tables]
    of: [spin_in_chain]
    stack:
      - [main, outer_caller, inner_caller, spin_in_chain]
      - [<error>, ..., spin_in_chain]
    or_counted: unwind.failed
  - name: stack-whole
    level: should
    needs: [unwind-tables]
    of: [spin_in_chain]
    stack: [main, outer_caller, inner_caller, spin_in_chain]
