// For a case's assembly files: #include <flametest/assembly.inc>

// A function with a type and a size. It has unwind rules only if it has .cfi directives of its own.
.macro FT_FUNCTION name
    .globl \name
    .type \name, %function
\name:
.endm

.macro FT_END name
    .size \name, . - \name
.endm

// Without this note the linker makes the stack executable.
    .section .note.GNU-stack, "", %progbits
    .text
