title: Frames are based on each of the registers that calls preserve
cause: The unwinder follows only the stack pointer and the frame pointer.
needs: [unwind-tables]
checks:
  - name: leaves-sampled
    cause: Samples whose rule could not be followed were dropped. Profilers keep the leaf.
    phase: leaves
    stack: ["leaf_based_on_*", $]
  - name: leaves-unwound
    cause: >-
      The sample holds only the pc, the stack pointer and the frame pointer, or the table has no room
      for another base. Profilers capture rbx and r12 to r15 too.
    of: ["leaf_based_on_*"]
    stack: [main, call_assembly, "leaf_based_on_*"]
  - name: callee-sampled
    cause: Samples whose walk failed were dropped. Profilers keep the frames that they have.
    phase: nested
    stack: [spin_with_all_clobbered, $]
  - name: registers-restored
    cause: >-
      A callee saved the register and reused it, and the unwinder went on with the callee's value.
      Profilers apply the rule of every preserved register at each step, and keep those that have none.
    of: [spin_with_all_clobbered]
    stack: [main, call_assembly, based_on_rbx, based_on_rbp, based_on_r12, based_on_r13, based_on_r14,
            based_on_r15, spin_with_all_clobbered]
