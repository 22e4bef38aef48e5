// Two states are remembered before either is restored.
#include "subject.inc"
BEGIN
	push $0
	.cfi_def_cfa_offset 16
	.cfi_remember_state
	push $0
	.cfi_def_cfa_offset 24
	.cfi_remember_state
	nop
	.cfi_restore_state
	pop %rax
	.cfi_restore_state
	SPIN
	pop %rax
	.cfi_def_cfa_offset 8
	ret
END
