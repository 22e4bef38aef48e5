// The last instruction of `subject` is a call that never returns.
#include "subject.inc"
BEGIN
	push $0
	.cfi_def_cfa_offset 16
	call spin_and_exit
END

BEGIN never_runs
	ret
END never_runs

BEGIN spin_and_exit
	push $0
	.cfi_def_cfa_offset 16
	SPIN
	xor %edi, %edi
	call exit@PLT
END spin_and_exit
