title: BOLT has moved some functions and rewritten the unwind tables
sources:
  - https://github.com/llvm/llvm-project/issues/201701
cause: >-
  The new index lists rules in both the old and the new .eh_frame, which lies before it. Profilers
  take each entry's address as it is, and expect code in more than one segment.
checks:
  - name: leaf-sampled
    phase: chain
    stack: [spin_in_chain, $]
  - name: stack-whole
    needs: [unwind-tables]
    of: [spin_in_chain]
    stack: [main, outer_caller, inner_caller, spin_in_chain]
