// r15 holds the return address. Its own old value, which is saved, points into another function.
#include "subject.inc"
BEGIN never_runs
	nop
	ret
END never_runs

BEGIN
	push %r15
	.cfi_def_cfa_offset 16
	.cfi_offset %r15, -16
	lea never_runs + 1(%rip), %r15
	call inner
	pop %r15
	.cfi_def_cfa_offset 8
	.cfi_restore %r15
	ret
END

BEGIN inner
	push %r15
	.cfi_def_cfa_offset 16
	.cfi_offset %r15, -16
	mov 8(%rsp), %r15
	.cfi_register %rip, %r15
	SPIN
	pop %r15
	.cfi_def_cfa_offset 8
	.cfi_restore %r15
	.cfi_offset %rip, -8
	ret
END inner
