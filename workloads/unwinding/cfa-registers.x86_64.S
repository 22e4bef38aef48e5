#include <flametest/assembly.inc>

// Saves the register, makes it the base of the CFA, and moves the stack pointer by an amount that
// no rule gives.
.macro ENTER_FRAME register
    .cfi_startproc
    push %\register
    .cfi_def_cfa_offset 16
    .cfi_offset %\register, -16
    mov %rsp, %\register
    .cfi_def_cfa_register %\register
    sub $64, %rsp
    and $-64, %rsp
.endm

.macro LEAVE_FRAME register
    mov %\register, %rsp
    pop %\register
    .cfi_def_cfa %rsp, 8
    .cfi_restore %\register
    ret
    .cfi_endproc
.endm

.macro SPIN
    imul $1000, %rdi, %rax
1:  dec %rax
    jnz 1b
.endm

.macro FUNCTIONS_OF register, callee
FT_FUNCTION leaf_based_on_\register
    ENTER_FRAME \register
    SPIN
    LEAVE_FRAME \register
FT_END leaf_based_on_\register

FT_FUNCTION based_on_\register
    ENTER_FRAME \register
    call \callee
    LEAVE_FRAME \register
FT_END based_on_\register
.endm

FUNCTIONS_OF rbx, based_on_rbp
FUNCTIONS_OF rbp, based_on_r12
FUNCTIONS_OF r12, based_on_r13
FUNCTIONS_OF r13, based_on_r14
FUNCTIONS_OF r14, based_on_r15
FUNCTIONS_OF r15, spin_with_all_clobbered

// The frame pointer gets a sound value, so that a walk along it does no harm.
FT_FUNCTION spin_with_all_clobbered
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
.irp register, rbx, r12, r13, r14, r15
    push %\register
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %\register, 0
    mov $1, %\register
.endr
    SPIN
.irp register, r15, r14, r13, r12, rbx, rbp
    pop %\register
    .cfi_adjust_cfa_offset -8
    .cfi_restore %\register
.endr
    ret
    .cfi_endproc
FT_END spin_with_all_clobbered
