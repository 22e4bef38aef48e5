// `loop .` counts rcx down without leaving its address, so every sample has that very pc.
#include <flametest/assembly.inc>

// void call_loop(unsigned long rounds, const void *code)
FT_FUNCTION call_loop
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    imul $1000, %rdi, %rcx
    call *%rsi
    pop %rbp
    .cfi_def_cfa_offset 8
    .cfi_restore %rbp
    ret
    .cfi_endproc
FT_END call_loop

FT_FUNCTION idle_before
    ret
FT_END idle_before

FT_FUNCTION starts_with_loop
    .cfi_startproc
    loop .
    ret
    .cfi_endproc
FT_END starts_with_loop

// No loop fits in one byte, so this symbol ends after the first byte of its loop.
FT_FUNCTION ends_with_loop
    .cfi_startproc
    nop
.Llast_byte:
    loop .
    ret
    .cfi_endproc
    .size ends_with_loop, .Llast_byte + 1 - ends_with_loop

FT_FUNCTION ends_before_loop
    ret
FT_END ends_before_loop
    .cfi_startproc
    loop .
    ret
    .cfi_endproc
