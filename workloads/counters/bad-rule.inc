#include "bare-spin.inc"

#define DW_CFA_def_cfa_expression 0x0f
#define DW_OP_push_object_address 0x97

// DWARF gives this operation no meaning in call frame information.
    .cfi_startproc
    .cfi_escape DW_CFA_def_cfa_expression, 1, DW_OP_push_object_address
BARE_SPIN spin_under_bad_rule
    .cfi_endproc
