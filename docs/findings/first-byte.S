// The time is spent on the first instruction of `busy`.
#include "subject.inc"
BEGIN
	mov %rdi, %rcx
	jmp busy
END

BEGIN never_runs
	ret
END never_runs

BEGIN busy
	loop .
	ret
END busy
