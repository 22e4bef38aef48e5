// x86-64 and i386. Operands are in Intel's order: the destination comes first.
#include "harness/code/decoding.h"

static bool is_frame_register(unsigned reg)
{
    return reg == X86_REG_RBP || reg == X86_REG_EBP;
}

static bool is_frame_pointer(const cs_x86_op *operand)
{
    return operand->type == X86_OP_REG && is_frame_register(operand->reg);
}

static bool is_stack_pointer(const cs_x86_op *operand)
{
    return operand->type == X86_OP_REG &&
           (operand->reg == X86_REG_RSP || operand->reg == X86_REG_ESP);
}

static void find_flow(const cs_insn *decoded, Instruction *instruction)
{
    const cs_x86 *x86 = &decoded->detail->x86;
    bool is_call = decode_is_in_group(decoded, CS_GRP_CALL);
    if (is_call || decode_is_in_group(decoded, CS_GRP_JUMP) ||
        decode_is_in_group(decoded, CS_GRP_BRANCH_RELATIVE)) {
        instruction->flow = is_call ? FLOW_CALL : FLOW_BRANCH;
        if (decoded->id == X86_INS_JMP)
            instruction->flow = FLOW_JUMP;
        instruction->target = x86->operands[0].type == X86_OP_IMM ? x86->operands[0].imm : 0;
    } else if (decode_is_in_group(decoded, CS_GRP_RET) || decoded->id == X86_INS_UD2) {
        instruction->flow = FLOW_STOP;
    }
    instruction->is_slow = decode_is_in_group(decoded, CS_GRP_INT) ||
                           x86->prefix[0] == X86_PREFIX_REP || x86->prefix[0] == X86_PREFIX_REPNE;
}

static void note_pointers(const Decoding *decoding, const cs_insn *decoded)
{
    const cs_x86 *x86 = &decoded->detail->x86;
    for (int i = 0; i < x86->op_count; i++) {
        const cs_x86_op *operand = &x86->operands[i];
        if (operand->type == X86_OP_IMM)
            image_note_pointer(decoding->image, operand->imm);
        if (operand->type != X86_OP_MEM || decoded->id != X86_INS_LEA)
            continue;
        uint64_t base = decoding->image->machine == EM_386 ? decoding->image->got : 0;
        if (operand->mem.base == X86_REG_RIP)
            base = decoded->address + decoded->size;
        image_note_pointer(decoding->image, base + operand->mem.disp);
    }
}

// The compiler's own code only goes below the record, or past it to the arguments.
static bool touches_record(const Decoding *decoding, const cs_x86 *x86)
{
    int record_size = decoding->image->machine == EM_386 ? 8 : 16;
    for (int i = 0; i < x86->op_count && !is_stack_pointer(&x86->operands[0]); i++) {
        const cs_x86_op *operand = &x86->operands[i];
        if ((i > 0 && is_frame_pointer(operand)) ||
            (operand->type == X86_OP_MEM && is_frame_register(operand->mem.base) &&
             operand->mem.disp >= 0 && operand->mem.disp < record_size))
            return true;
    }
    return false;
}

static void follow_frame(Decoding *decoding, const cs_insn *decoded)
{
    const cs_x86 *x86 = &decoded->detail->x86;
    const cs_x86_op *to = &x86->operands[0], *from = &x86->operands[1];
    if (decoding->has_frame_pointer && decoded->id != X86_INS_NOP)
        decoding->touches_record |= touches_record(decoding, x86);
    if (decoded->id == X86_INS_PUSH)
        decoding->saved_frame_pointer = is_frame_pointer(to);
    if (x86->op_count != 2)
        return;
    if (decoded->id == X86_INS_MOV && is_frame_pointer(to) && is_stack_pointer(from))
        decoding->has_frame_pointer |= decoding->saved_frame_pointer;
    if (!is_stack_pointer(to))
        return;
    decoding->saved_frame_pointer = false;
    decoding->routine->realigns |= decoded->id == X86_INS_AND;
    if (decoded->id == X86_INS_SUB && from->type == X86_OP_IMM)
        decoding->frame_size += MAX(from->imm, 0);
    else if (decoded->id == X86_INS_SUB || (decoded->id == X86_INS_MOV && !is_frame_pointer(from)))
        decoding->frame_size = DECODE_ANY_SIZE;
}

void decode_x86(Decoding *decoding, const cs_insn *decoded, Instruction *instruction)
{
    find_flow(decoded, instruction);
    // i386 code finds its own address by calling the next instruction.
    if (instruction->flow == FLOW_CALL && instruction->target == decoded->address + decoded->size &&
        instruction->target < decoding->routine->end)
        *instruction = (Instruction){.address = instruction->address};
    else if (instruction->flow == FLOW_ON)
        note_pointers(decoding, decoded);
    follow_frame(decoding, decoded);
}
