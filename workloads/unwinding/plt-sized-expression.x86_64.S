#include "assembly_rules.inc"

#define DW_CFA_def_cfa_expression 0x0f
#define DW_OP_breg_rsp 0x77
#define ADD_8 0x38, 0x22 // DW_OP_lit8, DW_OP_plus
#define ADD_32 ADD_8, ADD_8, ADD_8, ADD_8
#define DW_OP_nop 0x96

RUN_EACH spin_under_lookalike

BEGIN_WITH_RULES spin_under_lookalike
    sub $32, %rsp
    .cfi_escape DW_CFA_def_cfa_expression, 11, DW_OP_breg_rsp, 8, ADD_32, DW_OP_nop
    PLANT_DECOY (%rsp)
    PLANT_DECOY 8(%rsp)
    SPIN
    add $32, %rsp
    .cfi_def_cfa %rsp, 8
    ret
END_WITH_RULES spin_under_lookalike
