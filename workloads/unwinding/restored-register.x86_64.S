#include "assembly_rules.inc"

RUN_EACH spin_after_restore

BEGIN_WITH_RULES spin_after_restore
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    pop %rbp
    .cfi_def_cfa_offset 8
    .cfi_restore %rbp
    movq $0, -8(%rsp)
    SPIN
    ret
END_WITH_RULES spin_after_restore
