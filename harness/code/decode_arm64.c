#include "harness/code/decoding.h"

enum {
    RECORD_BYTES = 16
};

static bool is_register(const cs_arm64_op *operand, arm64_reg reg)
{
    return operand->type == ARM64_OP_REG && operand->reg == reg;
}

static uint64_t immediate(const cs_arm64_op *operand)
{
    return (uint64_t)operand->imm << (operand->shift.type == ARM64_SFT_LSL ? operand->shift.value
                                                                           : 0);
}

static Flow flow_of(const cs_insn *decoded)
{
    arm64_cc condition = decoded->detail->arm64.cc;
    switch (decoded->id) {
    case ARM64_INS_BL:
    case ARM64_INS_BLR:
        return FLOW_CALL;
    case ARM64_INS_B:
    case ARM64_INS_BR:
        return condition == ARM64_CC_INVALID || condition == ARM64_CC_AL ? FLOW_JUMP : FLOW_BRANCH;
    case ARM64_INS_CBZ:
    case ARM64_INS_CBNZ:
    case ARM64_INS_TBZ:
    case ARM64_INS_TBNZ:
        return FLOW_BRANCH;
    case ARM64_INS_RET:
    case ARM64_INS_BRK:
        return FLOW_STOP;
    default:
        return FLOW_ON;
    }
}

static void note_pointers(Decoding *decoding, const cs_insn *decoded, const cs_arm64_op *last)
{
    if (last->type != ARM64_OP_IMM)
        return;
    uint64_t value = immediate(last);
    if (decoded->id == ARM64_INS_ADR)
        image_note_pointer(decoding->image, value);
    else if (decoded->id == ARM64_INS_ADRP)
        g_array_append_val(decoding->pages, value);
    else if (decoded->id == ARM64_INS_ADD)
        g_array_append_val(decoding->offsets, value);
}

// Storing the frame pointer in pairs is the prologue's work, and subtracting from it finds locals.
static bool touches_record(const cs_insn *decoded, const cs_arm64_op *last)
{
    const cs_arm64_op *operands = decoded->detail->arm64.operands;
    if (last->type == ARM64_OP_MEM)
        return (decoded->id == ARM64_INS_STR && is_register(&operands[0], ARM64_REG_X29)) ||
               (last->mem.base == ARM64_REG_X29 && last->mem.disp >= 0 &&
                last->mem.disp < RECORD_BYTES);
    if (last == operands || is_register(&operands[0], ARM64_REG_SP))
        return false;
    return is_register(last, ARM64_REG_X29) ||
           (is_register(&operands[1], ARM64_REG_X29) &&
            (last->type != ARM64_OP_IMM ||
             (decoded->id == ARM64_INS_ADD && immediate(last) < RECORD_BYTES)));
}

static void follow_frame(Decoding *decoding, const cs_insn *decoded, const cs_arm64_op *last)
{
    const cs_arm64_op *to = &decoded->detail->arm64.operands[0];
    if (decoding->has_frame_pointer)
        decoding->touches_record |= touches_record(decoded, last);
    if (last == to)
        return;
    if (decoded->id == ARM64_INS_STP)
        decoding->saved_frame_pointer |= is_register(to, ARM64_REG_X29);
    else if (is_register(to, ARM64_REG_X29) && is_register(to + 1, ARM64_REG_SP))
        decoding->has_frame_pointer |= decoding->saved_frame_pointer;
    if (!is_register(to, ARM64_REG_SP))
        return;
    decoding->routine->realigns |= decoded->id == ARM64_INS_AND;
    if (decoded->id == ARM64_INS_SUB && last->type == ARM64_OP_IMM)
        decoding->frame_size += immediate(last);
    else if (decoded->id == ARM64_INS_SUB ||
             (decoded->id == ARM64_INS_MOV && !is_register(last, ARM64_REG_X29)))
        decoding->frame_size = DECODE_ANY_SIZE;
}

void decode_arm64(Decoding *decoding, const cs_insn *decoded, Instruction *instruction)
{
    const cs_arm64 *arm64 = &decoded->detail->arm64;
    instruction->flow = flow_of(decoded);
    instruction->is_slow = decoded->id == ARM64_INS_SVC;
    if (arm64->op_count == 0)
        return;
    const cs_arm64_op *last = &arm64->operands[arm64->op_count - 1];
    if (instruction->flow != FLOW_ON && instruction->flow != FLOW_STOP)
        instruction->target = last->type == ARM64_OP_IMM ? last->imm : 0;
    note_pointers(decoding, decoded, last);
    follow_frame(decoding, decoded, last);
}
