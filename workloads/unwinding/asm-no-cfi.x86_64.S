#include <flametest/assembly.inc>

FT_FUNCTION decoy_with_rules
    .cfi_startproc
    nop
    nop
.Linside_decoy:
    ret
    .cfi_endproc
FT_END decoy_with_rules

FT_FUNCTION spin_without_rules
    lea .Linside_decoy(%rip), %rax
    push %rax
    push %rax
    imul $1000, %rdi, %rax
1:  dec %rax
    jnz 1b
    add $16, %rsp
    ret
FT_END spin_without_rules
