title: The return address is in a register
cause: >-
  DW_CFA_register was skipped, so the return address was read from its usual slot. Profilers take it
  from the register, or report that they cannot.
checks:
  - name: leaves-sampled
    phase: assembly
    stack: [[spin_with_scratch_register, $], [spin_with_saved_register, $]]
  - name: slot-not-read
    needs: [unwind-tables]
    of: [spin_with_scratch_register]
    never: [never_runs]
  - name: saved-value-not-used
    cause: >-
      The register was restored first, and the caller's value then taken for the return address.
      Every rule of a row refers to the registers as they were before the step.
    needs: [unwind-tables]
    of: [spin_with_saved_register]
    never: [never_runs]
  - name: stacks-whole
    level: should
    needs: [unwind-tables]
    of: ["spin_with_*"]
    stack:
      - [main, call_assembly, run_assembly, spin_with_scratch_register]
      - [main, work_in_assembly, call_assembly, run_assembly, spin_with_scratch_register]
      - [main, call_assembly, run_assembly, holds_decoy_in_register, spin_with_saved_register]
      - [main, work_in_assembly, call_assembly, run_assembly, holds_decoy_in_register,
         spin_with_saved_register]
