#include <flametest/assembly.inc>

// Never runs. It ends with a frame on the stack, so its last rule is wrong for the next function.
FT_FUNCTION function_before
    .cfi_startproc
    sub $40, %rsp
    .cfi_adjust_cfa_offset 40
    ud2
    .cfi_endproc
FT_END function_before

FT_FUNCTION faults_at_entry
    .cfi_startproc
    ud2
    ret
    .cfi_endproc
FT_END faults_at_entry
