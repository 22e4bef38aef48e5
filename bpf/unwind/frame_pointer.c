#include "bpf/unwind/frame_pointer.h"

#include "bpf/unwind/frame_evidence.h"

enum {
    MAX_SEARCHED_FRAME_SIZE = 4096,
    MOST_PUSHED_WORDS = 2,
};

static bool read_word(const ThreadState *thread, uint64_t address, uint64_t *value)
{
    return stack_copy_read(&thread->stack, address, thread->arch->word_size, value) == UNWIND_OK;
}

// A JIT may push any address of its own code.
static bool may_be_return_address(const CodeFinder *finder, uint64_t address, Code *code,
                                  uint64_t *target)
{
    *target = 0;
    return finder->find(finder->context, address, code) &&
           (!code->table || unwind_table_follows_call(code->table, code->address, target));
}

// A return address nearer than the frame record means that the record is some caller's.
// `is_among_generated` says that this code is in no file, and that the one that the record returns
// to is generated too, if only ahead of time, as V8's builtins are.
static bool has_nearer_return_address(const ThreadState *thread, const CodeFinder *finder,
                                      uint64_t return_address, bool is_among_generated,
                                      bool is_at_call)
{
    const Arch *arch = thread->arch;
    const Registers *registers = &thread->registers;
    uint64_t sp = registers->value[arch->sp], fp = registers->value[arch->fp], target;
    Code code;
    if (!arch_call_pushes(arch)) {
        uint64_t link = arch_code_address(arch, registers->value[arch->return_register]);
        return link != return_address && link != registers->value[arch->pc] &&
               may_be_return_address(finder, link, &code, &target) && code.table;
    }
    if (fp - sp > MAX_SEARCHED_FRAME_SIZE)
        return true;
    for (uint64_t slot = sp, word; slot < fp; slot += arch->word_size) {
        if (!read_word(thread, slot, &word))
            return true;
        if (!may_be_return_address(finder, word, &code, &target))
            continue;
        CodeFacts facts = code.table ? (CodeFacts){0} : frame_facts(finder, &code, word, true);
        if (facts.is_known && !facts.follows_call)
            continue;
        // Generated code keeps pointers to itself in its frames, and what earlier calls left there.
        // A file's code reaches it only by an indirect call.
        bool is_left_over = !code.table ? slot != sp || (is_among_generated && is_at_call)
                                        : is_among_generated && target;
        if (!is_left_over)
            return true;
    }
    return false;
}

// Any call that the code had made would have left the link register pointing into its own file. So
// if it points after a call in another, this is a leaf with no frame, as in arm64's vDSO, and the
// frame pointer is still the caller's.
static bool step_by_link_register(ThreadState *thread, const CodeFinder *finder, const Code *code)
{
    const Arch *arch = thread->arch;
    Registers *registers = &thread->registers;
    uint64_t link = arch_code_address(arch, registers->value[arch->return_register]), target;
    Code caller;
    if (!code->table || !may_be_return_address(finder, link, &caller, &target) ||
        caller.table == code->table)
        return false;
    registers->known = UINT64_C(1) << arch->fp;
    registers_set(registers, arch->return_register, link);
    registers_set(registers, arch->pc, link);
    return true;
}

// The word on top of the stack, if it may be a return address; else 0.
static uint64_t return_address_on_top(const ThreadState *thread, const CodeFinder *finder,
                                      Code *code)
{
    uint64_t word, target;
    return read_word(thread, thread->registers.value[thread->arch->sp], &word) &&
                   may_be_return_address(finder, word, code, &target)
               ? word
               : 0;
}

// A function that starts by setting up a frame pointer keeps it until its epilogue, and after that
// its return address is on top of the stack.
static bool is_in_own_frame(const ThreadState *thread, const CodeFinder *finder, const Code *code,
                            bool is_at_call)
{
    Code top;
    return code->table && unwind_table_keeps_frame_pointer(code->table, code->address) &&
           (is_at_call ||
            (arch_call_pushes(thread->arch) && !return_address_on_top(thread, finder, &top)));
}

// For code that has no frame just now, so that the frame pointer is its caller's.
static bool return_through(ThreadState *thread, const CodeFinder *finder, unsigned pushed_words)
{
    const Arch *arch = thread->arch;
    Registers *registers = &thread->registers;
    uint64_t slot = registers->value[arch->sp] + (uint64_t)pushed_words * arch->word_size, address,
             target;
    Code caller;
    if (!read_word(thread, slot, &address) ||
        !may_be_return_address(finder, address, &caller, &target))
        return false;
    registers->known &= UINT64_C(1) << arch->fp;
    registers_set(registers, arch->sp, slot + arch->word_size);
    registers_set(registers, arch->pc, address);
    return true;
}

// If a word near the top of the stack returns into the function whose record the frame pointer
// holds, that one called this code, which has no frame just now. The record is that of the function
// at `target`.
static bool step_by_top_word(ThreadState *thread, const CodeFinder *finder, UnwindTable *table,
                             uint64_t target)
{
    const Arch *arch = thread->arch;
    uint64_t slot = thread->registers.value[arch->sp], word, ignored;
    Code caller;
    for (unsigned pushed = 0;
         target && pushed <= MOST_PUSHED_WORDS && read_word(thread, slot, &word);
         pushed++, slot += arch->word_size)
        if (may_be_return_address(finder, word, &caller, &ignored))
            return caller.table == table &&
                   unwind_table_is_in_frame(table, target, caller.address - 1) &&
                   return_through(thread, finder, pushed);
    return false;
}

static bool step_by_record(ThreadState *thread, const CodeFinder *finder, const Code *code,
                           bool is_at_call, FrameEvidence evidence)
{
    const Arch *arch = thread->arch;
    Registers *registers = &thread->registers;
    uint64_t fp = registers->value[arch->fp], caller_fp, return_address, target;
    if (!registers_has(registers, arch->fp) || fp % arch->word_size != 0 ||
        fp < registers->value[arch->sp] || !read_word(thread, fp, &caller_fp) ||
        !read_word(thread, fp + arch->word_size, &return_address))
        return false;
    return_address = arch_code_address(arch, return_address);

    Code caller;
    if (!may_be_return_address(finder, return_address, &caller, &target))
        return false;
    bool calls_this_function = target && caller.table == code->table &&
                               unwind_table_is_in_frame(code->table, target, code->address);
    if (evidence != FRAME_OWN && !calls_this_function &&
        !is_in_own_frame(thread, finder, code, is_at_call) &&
        has_nearer_return_address(thread, finder, return_address,
                                  !code->table && frame_lacks_rules(&caller), is_at_call))
        return arch_call_pushes(arch) ? step_by_top_word(thread, finder, caller.table, target)
                                      : step_by_link_register(thread, finder, code);

    registers->known = 0;
    registers_set(registers, arch->fp, caller_fp);
    registers_set(registers, arch->return_register, return_address);
    registers_set(registers, arch->pc, return_address);
    // Where calls push nothing, the record may be anywhere in the frame: this is only a floor.
    registers->value[arch->sp] = fp + 2 * arch->word_size;
    if (arch_call_pushes(arch))
        registers_set(registers, arch->sp, registers->value[arch->sp]);
    return true;
}

static bool is_record_left_out(const ThreadState *thread)
{
    const Arch *arch = thread->arch;
    uint64_t slot = thread->registers.value[arch->fp] + arch->word_size, ignored;
    return stack_copy_read(&thread->stack, slot, arch->word_size, &ignored) ==
           COUNTER_UNWIND_TRUNCATED;
}

Counter frame_pointer_step(ThreadState *thread, const CodeFinder *finder, const Code *code,
                           bool is_at_call)
{
    unsigned pushed_words;
    FrameEvidence evidence = frame_evidence(thread, finder, code, is_at_call, &pushed_words);
    if (evidence == FRAME_BARRIER)
        return COUNTER_UNWIND_STACK_UNREADABLE;
    if (evidence == FRAME_ABSENT ? return_through(thread, finder, pushed_words)
                                 : step_by_record(thread, finder, code, is_at_call, evidence))
        return UNWIND_OK;
    if (evidence == FRAME_OWN && is_record_left_out(thread))
        return COUNTER_UNWIND_TRUNCATED;
    return code->table && unwind_table_has_cfi(code->table) ? COUNTER_UNWIND_PC_NOT_COVERED
                                                            : COUNTER_UNWIND_NO_INFO;
}
