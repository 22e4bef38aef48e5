#include <flametest/assembly.inc>

// Each of the three states has its own CFA, and only the outermost is right for the loop.
FT_FUNCTION spin_after_early_returns
    .cfi_startproc
    push %rbx
    .cfi_def_cfa_offset 16
    .cfi_offset %rbx, -16
    push $0
    .cfi_def_cfa_offset 24
    push $0
    .cfi_def_cfa_offset 32
    imul $1000, %rdi, %rbx
    test %rbx, %rbx
    jg 2f

    .cfi_remember_state
    add $16, %rsp
    .cfi_def_cfa_offset 16
    test %rbx, %rbx
    js 1f

    .cfi_remember_state
    pop %rbx
    .cfi_restore %rbx
    .cfi_def_cfa_offset 8
    ret
    .cfi_restore_state

1:  pop %rbx
    .cfi_restore %rbx
    .cfi_def_cfa_offset 8
    ret
    .cfi_restore_state

2:  dec %rbx
    jnz 2b
    add $16, %rsp
    .cfi_def_cfa_offset 16
    pop %rbx
    .cfi_restore %rbx
    .cfi_def_cfa_offset 8
    ret
    .cfi_endproc
FT_END spin_after_early_returns
