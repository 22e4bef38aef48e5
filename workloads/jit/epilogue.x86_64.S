#include <flametest/assembly.inc>

    .section .rodata
    .globl late_loop, late_loop_end
late_loop:
    push %rbp
    mov %rsp, %rbp
    pop %rbp
1:  dec %rdi
    jnz 1b
    ret
late_loop_end:
