#include "bpf/unwind/frame_evidence.h"

enum {
    SEARCHED_WORDS = 16,
    STACK_ALIGNMENT = 16,
};

CodeFacts frame_facts(const CodeFinder *finder, const Code *code, uint64_t address,
                      bool is_return_address)
{
    if (code->table)
        return unwind_table_facts(code->table, code->address + is_return_address,
                                  is_return_address);
    return finder->study ? finder->study(finder->context, address, is_return_address)
                         : (CodeFacts){0};
}

// A word on the stack that lies in code.
typedef struct {
    uint64_t address;
    Code code;
    CodeFacts facts;
} Candidate;

static bool read_candidate(const ThreadState *thread, const CodeFinder *finder, uint64_t slot,
                           Candidate *candidate)
{
    if (stack_copy_read(&thread->stack, slot, thread->arch->word_size, &candidate->address) !=
            UNWIND_OK ||
        !finder->find(finder->context, candidate->address - 1, &candidate->code))
        return false;
    candidate->facts = frame_facts(finder, &candidate->code, candidate->address, true);
    return true;
}

// Whether its call leads to the running code with no prologue between.
static bool enters_after_prologue(const Candidate *candidate, uint64_t pc, const CodeFacts *own)
{
    uint64_t back = pc - (candidate->address + candidate->facts.call_distance);
    return candidate->facts.call_distance != 0 && back < own->reach + !own->keeps_frame;
}

bool frame_lacks_rules(const Code *code)
{
    return !code->table ||
           unwind_table_rule(code->table, code->address + 1, true)->kind == RULE_NONE;
}

static bool has_rule_by_frame_pointer(const Arch *arch, const Code *code)
{
    const Rule *rule = code->table ? unwind_table_rule(code->table, code->address + 1, true) : NULL;
    return rule && rule->kind == RULE_CALL && !rule->cfa.expression && rule->cfa.base == arch->fp;
}

// Code that keeps to the ABI has its stack pointer aligned in a frame, and one word off outside.
static bool is_misaligned(const ThreadState *thread)
{
    return thread->registers.value[thread->arch->sp] % STACK_ALIGNMENT != 0;
}

static FrameEvidence weigh_top_word(const ThreadState *thread, const Code *code,
                                    const CodeFacts *own, const Candidate *top)
{
    uint64_t pc = thread->registers.value[thread->arch->pc];
    // HotSpot's interpreter pushes return addresses that no call precedes.
    if (own->edge == EDGE_NEAR && (top->facts.follows_call || !top->code.table))
        return FRAME_ABSENT;
    if (!top->facts.follows_call || own->sets_up_at_entry)
        return FRAME_OWN;
    if ((!code->table || own->makes_no_room) && is_misaligned(thread) &&
        has_rule_by_frame_pointer(thread->arch, &top->code))
        return FRAME_ABSENT;
    // Other code may have made room on the stack, or have put the frame pointer to another use.
    bool is_among_frame_pointers =
        frame_lacks_rules(&top->code) && (top->facts.keeps_frame || !top->code.table);
    if (!is_among_frame_pointers)
        return FRAME_IN_DOUBT;
    if (own->has_start || enters_after_prologue(top, pc, own))
        return FRAME_ABSENT;
    if (!is_misaligned(thread))
        return FRAME_OWN;
    // V8 does not keep to the ABI, and calls its own code through registers.
    return code->table || top->facts.call_distance ? FRAME_ABSENT : FRAME_IN_DOUBT;
}

// The nearest prologue may be that of another function, if this one was entered after it. Then
// `*entry` is the return address of that call, and `*pushed_words` lie above it.
static bool was_entered_after_prologue(const ThreadState *thread, const CodeFinder *finder,
                                       const CodeFacts *own, Candidate *entry,
                                       unsigned *pushed_words)
{
    const Arch *arch = thread->arch;
    const uint64_t *registers = thread->registers.value;
    uint64_t end =
        MIN(registers[arch->fp], registers[arch->sp] + (uint64_t)SEARCHED_WORDS * arch->word_size);
    *pushed_words = 0;
    for (uint64_t slot = registers[arch->sp]; slot < end; slot += arch->word_size, ++*pushed_words)
        if (read_candidate(thread, finder, slot, entry) &&
            enters_after_prologue(entry, registers[arch->pc], own))
            return true;
    return false;
}

FrameEvidence frame_evidence(const ThreadState *thread, const CodeFinder *finder, const Code *code,
                             bool is_at_call, unsigned *pushed_words)
{
    const Arch *arch = thread->arch;
    CodeFacts own = frame_facts(finder, code, thread->registers.value[arch->pc], is_at_call);
    if (!own.is_known)
        return FRAME_IN_DOUBT;
    // A virtual thread returns to such code, which then fetches its next frame from the heap.
    if (own.edge == EDGE_BARRIER && !own.follows_call && !code->table)
        return FRAME_BARRIER;
    *pushed_words = own.returns_plainly ? own.pushed_words : own.edge == EDGE_PUSHED;
    if (own.returns_plainly || own.edge == EDGE_LEAVING ||
        (!is_at_call && (own.edge == EDGE_OUTSIDE || own.edge == EDGE_PUSHED)))
        return FRAME_ABSENT;
    Candidate top;
    if (!is_at_call && read_candidate(thread, finder, thread->registers.value[arch->sp], &top)) {
        FrameEvidence evidence = weigh_top_word(thread, code, &own, &top);
        if (evidence != FRAME_OWN)
            return evidence;
    }
    // A builtin of V8 sets a frame up only on the paths that call.
    if (own.has_start && own.keeps_frame)
        return is_at_call || own.sets_up_at_entry ? FRAME_OWN : FRAME_IN_DOUBT;
    Candidate entry;
    if (!was_entered_after_prologue(thread, finder, &own, &entry, pushed_words))
        return own.keeps_frame ? FRAME_OWN : FRAME_IN_DOUBT;
    // A JIT's stub saves what it uses, and leaves the frame pointer alone.
    bool is_stub = !code->table && !entry.code.table && entry.facts.keeps_frame;
    return is_stub ? FRAME_ABSENT : FRAME_IN_DOUBT;
}
