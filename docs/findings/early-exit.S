// An early exit changes the rule for the return address, between remember_state and restore_state.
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
	test %rdi, %rdi
	jnz 2f
	.cfi_remember_state
1:	pop (%rsp)
	.cfi_def_cfa_offset 8
	.cfi_offset %rip, -8
	ret
2:	.cfi_restore_state
	SPIN
	jmp 1b
END
