#include <flametest/assembly.inc>

    .section .rodata
    .globl bare_stub, bare_stub_end
bare_stub:
    push %rbp
.Lpushed:
    xor %ebp, %ebp
    mov %rdi, %rax
    mov %rsi, %rdi
    call *%rax
    pop %rbp
.Lpopped:
    ret
bare_stub_end:

// The same as an .eh_frame section: one CIE, one FDE, and the end mark.
    .data
    .balign 8
    .globl stub_rules, stub_rules_start
stub_rules:
    .long .Lfde - . - 4, 0
    .byte 1, 0, 1, 0x78, 16 // version, no augmentation, factors 1 and -8, return address column
    .byte 0x0c, 7, 8        // CFA = rsp + 8
    .byte 0x90, 1           // the return address is at CFA - 8
    .balign 8, 0
.Lfde:
    .long .Lend - . - 4
    .long . - stub_rules
stub_rules_start:
    .quad 0, bare_stub_end - bare_stub
    .byte 0x40 + .Lpushed - bare_stub, 0x0e, 16, 0x86, 2
    .byte 0x40 + .Lpopped - .Lpushed, 0x0e, 8, 0xc6
    .balign 8, 0
.Lend:
    .long 0
