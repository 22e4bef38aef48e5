#include <flametest/assembly.inc>

// Code to copy: (leaf, rounds, function). Its frame holds a context and the function, as V8's do.
    .section .rodata
    .globl script_code, script_code_end
    .hidden script_code, script_code_end
script_code:
    push %rbp
    mov %rsp, %rbp
    push %rdx
    push %rdx
    mov %rdi, %rax
    mov %rsi, %rdi
    call *%rax
    leave
    ret
script_code_end:
