// spin_without_size has a frame and unwind rules: all that it lacks is its .size.
#include <flametest/assembly.inc>

FT_FUNCTION idle_neighbour
	ret
FT_END idle_neighbour

FT_FUNCTION spin_without_size
	.cfi_startproc
	stp x29, x30, [sp, -16]!
	.cfi_def_cfa_offset 16
	.cfi_offset x29, -16
	.cfi_offset x30, -8
	mov x29, sp
	mov x1, 1000
	mul x0, x0, x1
1:	subs x0, x0, 1
	b.ne 1b
	ldp x29, x30, [sp], 16
	.cfi_def_cfa_offset 0
	.cfi_restore x29
	.cfi_restore x30
	ret
	.cfi_endproc
