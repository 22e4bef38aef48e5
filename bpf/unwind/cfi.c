#include "bpf/unwind/cfi.h"

#include <dwarf.h>
#include <glib.h>

enum {
    SIMPLE_RULE_OPS = 3 // what libdw needs to spell a rule that is no expression
};

// libdw spells every rule as an expression; this takes the plain ones back to `base + offset`.
static Formula to_formula(const Dwarf_Op *ops, size_t length)
{
    if (length == 1 && (ops[0].atom == DW_OP_bregx || ops[0].atom == DW_OP_regx))
        return (Formula){.base = ops[0].number < MAX_REGISTERS ? ops[0].number : UINT32_MAX,
                         .offset = (int64_t)ops[0].number2};
    if (length == 1 && ops[0].atom == DW_OP_call_frame_cfa)
        return (Formula){.base = BASE_CFA};
    if (length == 2 && ops[0].atom == DW_OP_call_frame_cfa && ops[1].atom == DW_OP_plus_uconst)
        return (Formula){.base = BASE_CFA, .offset = (int64_t)ops[1].number};
    return (Formula){.expression = ops, .expression_length = length};
}

static bool add_register(Dwarf_Frame *frame, unsigned number, Rule *rule)
{
    Dwarf_Op room[SIMPLE_RULE_OPS] = {0}, *ops;
    size_t length;
    if (dwarf_frame_register(frame, (int)number, room, &ops, &length) != 0)
        return false;
    if (length == 0) {
        // Other undefined registers keep their values: libdw calls some that must survive so.
        bool is_undefined = ops != NULL;
        if (is_undefined && number == rule->return_register)
            rule->kind = RULE_ROOT;
        return true;
    }
    bool is_value = ops[length - 1].atom == DW_OP_stack_value;
    Formula formula = to_formula(ops, length - is_value);
    rule->saved[rule->saved_count++] =
        (SavedRegister){number, !is_value && ops[0].atom != DW_OP_regx, formula};
    return formula.expression != room;
}

static bool convert(Dwarf_Frame *frame, const Arch *arch, Rule *rule)
{
    bool is_signal;
    int return_register = dwarf_frame_info(frame, NULL, NULL, &is_signal);
    Dwarf_Op *ops;
    size_t length;
    if (return_register < 0 || return_register >= arch->register_count ||
        dwarf_frame_cfa(frame, &ops, &length) != 0 || length == 0)
        return false;
    *rule = (Rule){
        .kind = is_signal ? RULE_SIGNAL : RULE_CALL,
        .return_register = return_register,
        .cfa = to_formula(ops, length),
    };
    for (unsigned number = 0; number < arch->register_count; number++)
        if (!add_register(frame, number, rule))
            return false;
    return true;
}

bool cfi_rule(Dwarf_CFI *cfi, const Arch *arch, uint64_t address, Rule *rule)
{
    Dwarf_Frame *frame;
    if (!cfi || dwarf_cfi_addrframe(cfi, address, &frame) != 0)
        return false;
    if (!convert(frame, arch, rule))
        *rule = (Rule){.kind = RULE_UNSUPPORTED};
    free(frame);
    return true;
}
