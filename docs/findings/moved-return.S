// The return address has moved to another slot, and its old slot points into another function.
#include "subject.inc"
BEGIN never_runs
	nop
	ret
END never_runs

BEGIN
	push (%rsp)
	.cfi_def_cfa_offset 16
	.cfi_offset %rip, -16
	lea never_runs + 1(%rip), %rax
	mov %rax, 8(%rsp)
	SPIN
	pop (%rsp)
	.cfi_def_cfa_offset 8
	.cfi_offset %rip, -8
	ret
END
