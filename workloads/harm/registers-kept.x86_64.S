// unsigned spin_with_full_registers(unsigned long rounds), with a frame pointer and CFI.
#include <flametest/assembly.inc>

#define SAVED rbx, r12, r13, r14, r15
#define FILLED rax, rbx, rcx, rdx, rsi, r8, r9, r10, r11, r12, r13, r14, r15
#define SIXTEEN 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define MARK 0x5a5a5a00
#define SSE_ROUND_UP 0x5f80
#define X87_ROUND_UP 0x0b7f

// Sets a bit of the result unless the last comparison found its operands equal.
.macro note_change bit
    je 2f
    or $\bit, %edi
2:
.endm

FT_FUNCTION spin_with_full_registers
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register rbp
.irp register, SAVED
    push %\register
.endr
    .cfi_offset rbx, -24
    .cfi_offset r12, -32
    .cfi_offset r13, -40
    .cfi_offset r14, -48
    .cfi_offset r15, -56
    sub $24, %rsp
    stmxcsr 8(%rsp)
    fnstcw 12(%rsp)
    movl $SSE_ROUND_UP, (%rsp)
    ldmxcsr (%rsp)
    movw $X87_ROUND_UP, (%rsp)
    fldcw (%rsp)
.irp n, SIXTEEN
    mov $MARK + \n, %eax
    movq %rax, %xmm\n
    mov %rax, -8 - 8 * \n(%rsp)
.endr
.set value, MARK
.irp register, FILLED
    mov $value, %\register
    .set value, value + 1
.endr

    imul $1000, %rdi
1:  dec %rdi
    jnz 1b

.set value, MARK
.irp register, FILLED
    cmp $value, %\register
    note_change 1
    .set value, value + 1
.endr
.irp n, SIXTEEN
    movq %xmm\n, %rax
    cmp $MARK + \n, %rax
    note_change 2
    cmpq $MARK + \n, -8 - 8 * \n(%rsp)
    note_change 8
.endr
    stmxcsr (%rsp)
    cmpl $SSE_ROUND_UP, (%rsp)
    note_change 4
    fnstcw (%rsp)
    cmpw $X87_ROUND_UP, (%rsp)
    note_change 4

    mov %edi, %eax
    ldmxcsr 8(%rsp)
    fldcw 12(%rsp)
    add $24, %rsp
.irp register, r15, r14, r13, r12, rbx
    pop %\register
.endr
    pop %rbp
    .cfi_def_cfa rsp, 8
    ret
    .cfi_endproc
FT_END spin_with_full_registers
