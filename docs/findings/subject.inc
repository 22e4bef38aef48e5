// `subject` lies between BEGIN and END, and spends its time in SPIN.
.macro BEGIN name=subject
	.text
	.globl \name
	.type \name, @function
\name:
	.cfi_startproc
.endm

.macro END name=subject
	.cfi_endproc
	.size \name, . - \name
.endm

// One instruction, so that every sample has its address.
.macro SPIN
	mov %rdi, %rcx
	loop .
.endm

.section .note.GNU-stack, "", @progbits
