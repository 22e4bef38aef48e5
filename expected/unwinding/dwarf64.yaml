title: The debug information is 64-bit DWARF
cause: >-
  A length of 0xffffffff was taken as it stands. It says that the real length follows in eight
  bytes, and that offsets and the id of a CIE have eight too.
checks:
  - name: leaf-sampled
    phase: chain
    stack: [spin_in_chain, $]
  - name: stack-whole
    level: should
    needs: [unwind-tables]
    of: [spin_in_chain]
    stack: [main, outer_caller, inner_caller, spin_in_chain]
