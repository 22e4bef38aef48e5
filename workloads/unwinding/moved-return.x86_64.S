#include "assembly_rules.inc"

RUN_EACH spin_with_moved_return

BEGIN_WITH_RULES spin_with_moved_return
    push (%rsp)
    .cfi_def_cfa_offset 16
    .cfi_offset %rip, -16
    PLANT_DECOY 8(%rsp)
    SPIN
    pop (%rsp)
    .cfi_def_cfa_offset 8
    .cfi_offset %rip, -8
    ret
END_WITH_RULES spin_with_moved_return
