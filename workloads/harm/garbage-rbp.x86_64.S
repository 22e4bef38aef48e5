// void spin_with_garbage_rbp(unsigned long rounds, uintptr_t garbage), without CFI.
#include <flametest/assembly.inc>

FT_FUNCTION spin_with_garbage_rbp
    push %rbp
    mov %rsi, %rbp
    imul $1000, %rdi
1:  dec %rdi
    jnz 1b
    pop %rbp
    ret
FT_END spin_with_garbage_rbp
