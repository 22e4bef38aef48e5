#include "assembly_rules.inc"

#define DW_CFA_nop 0x00
#define DW_CFA_offset_extended_sf 0x11
#define DW_CFA_def_cfa_sf 0x12
#define DW_CFA_GNU_args_size 0x2e
#define RBP 6
#define RSP 7

RUN_EACH spin_after_nop, spin_after_signed_forms, spin_after_long_advance

BEGIN_WITH_RULES spin_after_nop
    push $0
    .cfi_escape DW_CFA_nop
    .cfi_def_cfa_offset 16
    SPIN
    pop %rax
    .cfi_def_cfa_offset 8
    ret
END_WITH_RULES spin_after_nop

// The operands are in units of -8 bytes, and 0x7e is -2.
BEGIN_WITH_RULES spin_after_signed_forms
    push %rbp
    .cfi_escape DW_CFA_GNU_args_size, 0
    .cfi_escape DW_CFA_def_cfa_sf, RSP, 0x7e
    .cfi_escape DW_CFA_offset_extended_sf, RBP, 2
    xor %ebp, %ebp
    SPIN
    pop %rbp
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    ret
END_WITH_RULES spin_after_signed_forms

// The assembler needs the long form to reach the rule after the gap.
BEGIN_WITH_RULES spin_after_long_advance
    jmp 1f
    .fill 0x10000 / 8, 8, 0x0000000000841f0f // nops of eight bytes
1:  push $0
    .cfi_def_cfa_offset 16
    SPIN
    pop %rax
    .cfi_def_cfa_offset 8
    ret
END_WITH_RULES spin_after_long_advance
