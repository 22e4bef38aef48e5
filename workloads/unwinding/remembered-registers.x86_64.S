#include "assembly_rules.inc"

RUN_EACH spin_after_early_return

BEGIN_WITH_RULES spin_after_early_return
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    push $0
    .cfi_def_cfa_offset 24
    test %rdi, %rdi
    jnz 1f

    .cfi_remember_state
    mov %rbp, (%rsp)
    .cfi_offset %rbp, -24
    add $16, %rsp
    .cfi_def_cfa_offset 8
    ret
    .cfi_restore_state

1:  xor %ebp, %ebp
    SPIN
    pop %rax
    .cfi_def_cfa_offset 16
    pop %rbp
    .cfi_def_cfa_offset 8
    .cfi_restore %rbp
    ret
END_WITH_RULES spin_after_early_return
