// What the assembly of the cases of assembly_rules.h shares.
#include <flametest/assembly.inc>

.macro BEGIN_WITH_RULES name
FT_FUNCTION \name
    .cfi_startproc
.endm

.macro END_WITH_RULES name
    .cfi_endproc
FT_END \name
.endm

// Spins for the rounds in rdi. It changes only rax.
.macro SPIN
    imul $1000, %rdi, %rax
9:  dec %rax
    jnz 9b
.endm

// Stores what looks like a return address into never_runs. It changes rax.
.macro PLANT_DECOY place:vararg
    lea .Ldecoy(%rip), %rax
    mov %rax, \place
.endm

BEGIN_WITH_RULES never_runs
    call abort@PLT
.Ldecoy:
    ud2
END_WITH_RULES never_runs

// Defines run_assembly, an ordinary function that calls each of these with the rounds.
.macro RUN_EACH functions:vararg
BEGIN_WITH_RULES run_assembly
    push %rdi
    .cfi_def_cfa_offset 16
.irp function, \functions
    mov (%rsp), %rdi
    call \function
.endr
    pop %rdi
    .cfi_def_cfa_offset 8
    ret
END_WITH_RULES run_assembly
.endm
