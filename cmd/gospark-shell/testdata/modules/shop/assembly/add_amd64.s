#include "textflag.h"

TEXT ·AddSeven(SB), NOSPLIT, $0-16
	MOVQ x+0(FP), R15
	XORQ AX, AX
	ADDQ ·seven(SB), AX // which a plugin reaches through R15
	ADDQ AX, R15
	MOVQ R15, ret+8(FP)
	RET
