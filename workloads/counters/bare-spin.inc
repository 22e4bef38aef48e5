// BARE_SPIN NAME defines void NAME(unsigned long rounds), which has no unwind rules and counts in
// the frame pointer's register, so that nothing leads to its caller. The count stays odd: it is
// never a frame's address, nor the zero that ends a chain.
#include <flametest/assembly.inc>

.macro BARE_SPIN name
FT_FUNCTION \name
#if defined(__x86_64__)
    push %rbp
    imul $2000, %rdi, %rbp
    inc %rbp
1:  sub $2, %rbp
    jg 1b
    pop %rbp
#elif defined(__aarch64__)
    stp x29, x30, [sp, -16]!
    mov x30, 2000
    mul x29, x0, x30
    add x29, x29, 1
1:  subs x29, x29, 2
    b.gt 1b
    ldp x29, x30, [sp], 16
#endif
    ret
FT_END \name
.endm
