title: Unwind rules are written with instructions that compilers seldom use
cause: >-
  The reader of the table knows only what gcc writes, and stops at anything else or misreads its
  operands. Profilers implement every DW_CFA instruction.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: ["spin_after_*", $]
  - name: nop-passed-over
    cause: >-
      A DW_CFA_nop was taken for the padding at the end. Rules can follow one.
    needs: [unwind-tables]
    of: [spin_after_nop]
    stack:
      - [main, call_assembly, run_assembly, spin_after_nop]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_after_nop]
  - name: signed-forms-read
    needs: [unwind-tables]
    of: [spin_after_signed_forms]
    stack:
      - [main, call_assembly, run_assembly, spin_after_signed_forms]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_after_signed_forms]
  - name: long-advance-read
    needs: [unwind-tables]
    of: [spin_after_long_advance]
    stack:
      - [main, call_assembly, run_assembly, spin_after_long_advance]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_after_long_advance]
