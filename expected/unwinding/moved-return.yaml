title: The return address is not in the word below the CFA
cause: >-
  The table's rule for the return address was ignored, since compilers always put it in one slot.
  Profilers follow that rule, or report that they cannot.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: [spin_with_moved_return, $]
  - name: no-caller-invented
    needs: [unwind-tables]
    of: [spin_with_moved_return]
    never: [never_runs]
  - name: stack-whole
    level: should
    needs: [unwind-tables]
    of: [spin_with_moved_return]
    stack:
      - [main, call_assembly, run_assembly, spin_with_moved_return]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_with_moved_return]
