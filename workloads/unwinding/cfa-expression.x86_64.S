#include <flametest/assembly.inc>

#define DW_CFA_def_cfa_expression 0x0f
#define DW_OP_breg_rsp 0x77
#define DW_OP_deref 0x06
#define DW_OP_plus_uconst 0x23

FT_FUNCTION spin_under_expression
    .cfi_startproc
    mov %rsp, %rax
    .cfi_def_cfa_register %rax
    sub $128, %rsp
    and $-64, %rsp
    mov %rax, 40(%rsp)
    // The CFA is *(rsp + 40) + 8.
    .cfi_escape DW_CFA_def_cfa_expression, 5, DW_OP_breg_rsp, 40, DW_OP_deref, DW_OP_plus_uconst, 8
    imul $1000, %rdi, %rax
1:  dec %rax
    jnz 1b
    mov 40(%rsp), %rsp
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
FT_END spin_under_expression
