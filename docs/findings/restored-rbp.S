// The time is spent after rbp has been restored, as in every epilogue.
#include "subject.inc"
BEGIN
	push %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	pop %rbp
	.cfi_def_cfa_offset 8
	.cfi_restore %rbp
	SPIN
	ret
END
