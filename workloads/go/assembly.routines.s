#include "textflag.h"

TEXT ·WithFrame(SB), 0, $40-8
	MOVQ steps+0(FP), AX
	MOVQ AX, 0(SP)
	CALL ·withoutFrame(SB)
	RET

// It lowers the stack pointer by hand, and leaves the frame pointer alone.
TEXT ·withoutFrame(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ  steps+0(FP), AX
	PUSHQ AX
	PUSHQ AX
	PUSHQ AX

again:
	DECQ AX
	JG   again
	POPQ AX
	POPQ AX
	POPQ AX
	RET
