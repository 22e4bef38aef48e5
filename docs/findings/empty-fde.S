// A leaf without a frame, whose FDE in .debug_frame has no instructions and no padding.
#include "subject.inc"
	.cfi_sections .debug_frame
BEGIN never_runs
	push $0
	.cfi_def_cfa_offset 16
	ud2
END never_runs

BEGIN
	SPIN
	ret
END
