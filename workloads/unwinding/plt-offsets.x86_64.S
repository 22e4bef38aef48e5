#include <flametest/assembly.inc>

// void enter_stub(unsigned long rounds, void *stub)
// The stub counts rcx down and jumps to rdx, with whatever it has pushed still on the stack.
FT_FUNCTION enter_stub
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    imul $1000, %rdi, %rcx
    lea 1f(%rip), %rdx
    call *%rsi
1:  leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    ret
    .cfi_endproc
FT_END enter_stub
