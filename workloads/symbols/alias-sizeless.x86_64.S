// spin_without_size has a frame and unwind rules: all that it lacks is its .size.
#include <flametest/assembly.inc>

FT_FUNCTION idle_neighbour
	ret
FT_END idle_neighbour

FT_FUNCTION spin_without_size
	.cfi_startproc
	push %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	mov %rsp, %rbp
	imul $1000, %rdi
1:	dec %rdi
	jnz 1b
	pop %rbp
	.cfi_def_cfa_offset 8
	.cfi_restore %rbp
	ret
	.cfi_endproc
