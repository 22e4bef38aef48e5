// Nothing unusual: the control for the other reproducers.
#include "subject.inc"
BEGIN
	push $0
	.cfi_def_cfa_offset 16
	SPIN
	pop %rax
	.cfi_def_cfa_offset 8
	ret
END
