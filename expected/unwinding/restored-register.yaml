title: Samples land after DW_CFA_restore has ended the rule for the frame pointer
cause: >-
  DW_CFA_restore was ignored, so the register is still read from a slot that is free again.
  Profilers go back to the rule that the CIE gives it.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: [spin_after_restore, $]
  - name: stack-whole
    needs: [unwind-tables]
    of: [spin_after_restore]
    stack:
      - [main, call_assembly, run_assembly, spin_after_restore]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_after_restore]
