title: Each basic block of a function lies in a section of its own
cause: >-
  The start of an FDE or of a symbol was taken for the start of a function, where nothing has been
  pushed yet. Profilers go by the rules alone.
checks:
  - name: leaf-sampled
    cause: >-
      The symbol of a block has a size, but the type NOTYPE. Profilers name code by such symbols too.
    phase: chain
    stack: ["spin_in_chain*", $]
  - name: stack-whole
    needs: [unwind-tables]
    of: ["spin_in_chain*"]
    stack: ["main*", "outer_caller*", "inner_caller*", "spin_in_chain*"]
