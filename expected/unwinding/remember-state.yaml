title: Unwind rules are remembered and restored around early returns
sources: [https://github.com/parca-dev/parca-agent/pull/841]
cause: >-
  DW_CFA_restore_state brings back the rule for the CFA as well as those for the registers, and the
  pairs nest. Profilers keep a stack of whole rows while they read the table.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: [spin_after_early_returns, $]
  - name: stack-whole
    needs: [unwind-tables]
    of: [spin_after_early_returns]
    stack: [main, call_assembly, spin_after_early_returns]
