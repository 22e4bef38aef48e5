// The CFA is an expression as long as that of a PLT. A stale return address lies on top of the stack.
#include "subject.inc"
BEGIN never_runs
	nop
	ret
END never_runs

BEGIN
	lea never_runs + 1(%rip), %rax
	push %rax
	.cfi_def_cfa_offset 16
	push %rax
	// DW_OP_breg7 24, and nine times DW_OP_nop
	.cfi_escape 0x0f, 11, 0x77, 24, 0x96, 0x96, 0x96, 0x96, 0x96, 0x96, 0x96, 0x96, 0x96
	SPIN
	add $16, %rsp
	.cfi_def_cfa %rsp, 8
	ret
END
