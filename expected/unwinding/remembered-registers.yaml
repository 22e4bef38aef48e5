title: An early return changes a register's rule between remember and restore
cause: >-
  DW_CFA_restore_state brought back only the rule for the CFA. Profilers remember the whole row,
  with the rules of the registers.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: [spin_after_early_return, $]
  - name: stack-whole
    needs: [unwind-tables]
    of: [spin_after_early_return]
    stack:
      - [main, call_assembly, run_assembly, spin_after_early_return]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_after_early_return]
