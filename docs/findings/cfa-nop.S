// A DW_CFA_nop comes before the last rule.
#include "subject.inc"
BEGIN
	push $0
	.cfi_escape 0
	.cfi_def_cfa_offset 16
	SPIN
	pop %rax
	.cfi_def_cfa_offset 8
	ret
END
