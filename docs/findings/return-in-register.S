// The return address is in rdx, and its slot points into another function.
#include "subject.inc"
BEGIN never_runs
	nop
	ret
END never_runs

BEGIN
	mov (%rsp), %rdx
	.cfi_register %rip, %rdx
	lea never_runs + 1(%rip), %rax
	mov %rax, (%rsp)
	SPIN
	mov %rdx, (%rsp)
	.cfi_offset %rip, -8
	ret
END
