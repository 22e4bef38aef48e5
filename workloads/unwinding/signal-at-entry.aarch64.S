#include <flametest/assembly.inc>

// Never runs. It ends with a frame on the stack, so its last rule is wrong for the next function.
FT_FUNCTION function_before
    .cfi_startproc
    stp x29, x30, [sp, -48]!
    .cfi_def_cfa_offset 48
    .cfi_offset x29, -48
    .cfi_offset x30, -40
    udf 0
    .cfi_endproc
FT_END function_before

FT_FUNCTION faults_at_entry
    .cfi_startproc
    udf 0
    ret
    .cfi_endproc
FT_END faults_at_entry
