#include "assembly_rules.inc"

RUN_EACH spin_with_scratch_register, holds_decoy_in_register

BEGIN_WITH_RULES spin_with_scratch_register
    mov (%rsp), %rdx
    .cfi_register %rip, %rdx
    PLANT_DECOY (%rsp)
    SPIN
    mov %rdx, (%rsp)
    .cfi_offset %rip, -8
    ret
END_WITH_RULES spin_with_scratch_register

BEGIN_WITH_RULES holds_decoy_in_register
    push %r15
    .cfi_def_cfa_offset 16
    .cfi_offset %r15, -16
    PLANT_DECOY %r15
    call spin_with_saved_register
    pop %r15
    .cfi_def_cfa_offset 8
    .cfi_restore %r15
    ret
END_WITH_RULES holds_decoy_in_register

BEGIN_WITH_RULES spin_with_saved_register
    push %r15
    .cfi_def_cfa_offset 16
    .cfi_offset %r15, -16
    mov 8(%rsp), %r15
    .cfi_register %rip, %r15
    SPIN
    pop %r15
    .cfi_def_cfa_offset 8
    .cfi_restore %r15
    .cfi_offset %rip, -8
    ret
END_WITH_RULES spin_with_saved_register
