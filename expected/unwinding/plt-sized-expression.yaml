title: A CFA expression is as long as a PLT's, but means something else
cause: >-
  The PLT's expression was recognised by its length or its first bytes. Profilers compare all of it,
  and evaluate any other or report that they cannot.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: [spin_under_lookalike, $]
  - name: no-caller-invented
    needs: [unwind-tables]
    of: [spin_under_lookalike]
    never: [never_runs]
  - name: stack-whole
    level: should
    needs: [unwind-tables]
    of: [spin_under_lookalike]
    stack:
      - [main, call_assembly, run_assembly, spin_under_lookalike]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_under_lookalike]
