#include "bpf/unwind/frame_pointer.h"

enum {
    MAX_SEARCHED_FRAME_SIZE = 4096
};

static bool read_word(const ThreadState *thread, uint64_t address, uint64_t *value)
{
    return stack_copy_read(&thread->stack, address, thread->arch->word_size, value) == UNWIND_OK;
}

// We have no copy of generated code, so any address in it may follow a call.
static bool may_be_return_address(const CodeFinder *finder, uint64_t address, Code *code,
                                  uint64_t *target)
{
    *target = 0;
    return finder->find(finder->context, address, code) &&
           (!code->table || unwind_table_follows_call(code->table, code->address, target));
}

// A return address nearer than the frame record means that the record is some caller's.
static bool has_nearer_return_address(const ThreadState *thread, const CodeFinder *finder,
                                      uint64_t return_address)
{
    const Arch *arch = thread->arch;
    const Registers *registers = &thread->registers;
    uint64_t sp = registers->value[arch->sp], fp = registers->value[arch->fp], target;
    Code code;
    if (arch->return_register != arch->pc) {
        uint64_t link = arch_code_address(arch, registers->value[arch->return_register]);
        return link != return_address && link != registers->value[arch->pc] &&
               may_be_return_address(finder, link, &code, &target) && code.table;
    }
    if (fp - sp > MAX_SEARCHED_FRAME_SIZE)
        return true;
    for (uint64_t slot = sp, word; slot < fp; slot += arch->word_size) {
        if (!read_word(thread, slot, &word))
            return true;
        // Generated code keeps pointers to itself in its frames; only the top word is suspect.
        if (may_be_return_address(finder, word, &code, &target) && (code.table || slot == sp))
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
    if (arch->return_register == arch->pc || !code->table ||
        !may_be_return_address(finder, link, &caller, &target) || caller.table == code->table)
        return false;
    registers->known = UINT64_C(1) << arch->fp;
    registers_set(registers, arch->return_register, link);
    registers_set(registers, arch->pc, link);
    return true;
}

bool frame_pointer_step(ThreadState *thread, const CodeFinder *finder, const Code *code)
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
    if (!calls_this_function && has_nearer_return_address(thread, finder, return_address))
        return step_by_link_register(thread, finder, code);

    registers->known = 0;
    registers_set(registers, arch->fp, caller_fp);
    registers_set(registers, arch->return_register, return_address);
    registers_set(registers, arch->pc, return_address);
    // Where calls push nothing, the record may be anywhere in the frame: this is only a floor.
    registers->value[arch->sp] = fp + 2 * arch->word_size;
    if (arch->return_register == arch->pc)
        registers_set(registers, arch->sp, registers->value[arch->sp]);
    return true;
}
