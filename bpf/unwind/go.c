#include "bpf/unwind/go.h"

#include <string.h>

static void rule_by_size(const Arch *arch, uint32_t frame_size, Rule *rule)
{
    int64_t word = arch->word_size, size = frame_size;
    arch_frameless_rule(arch, frame_size / arch->word_size, rule);
    if (frame_size == 0)
        return;
    if (arch_call_pushes(arch)) {
        rule_save(rule, arch->fp, BASE_CFA, -2 * word);
    } else {
        rule_save(rule, arch->return_register, BASE_CFA, -size);
        rule_save(rule, arch->fp, BASE_CFA, -size - word);
    }
}

// On either stack, the frame pointer stays with the frame that the function set up first.
static void rule_by_frame_pointer(const Arch *arch, uint32_t frame_size, Rule *rule)
{
    int64_t word = arch->word_size;
    rule_by_size(arch, frame_size, rule);
    rule->cfa = (Formula){.base = arch->fp,
                          .offset = arch_call_pushes(arch) ? 2 * word : frame_size + word};
}

bool go_rule(const GoTable *table, const Arch *arch, uint64_t address, bool is_return_address,
             Rule *rule)
{
    GoFunction function;
    if (!table || !go_table_find(table, address - is_return_address, &function))
        return false;
    // With only the frame pointer pushed, the function may be about to set it.
    bool has_frame = function.frame_size > (is_return_address ? 0 : arch->word_size);
    // What mcall calls is the scheduler, which works for no goroutine.
    bool has_left_goroutine = is_return_address && strcmp(function.name, "runtime.mcall") == 0;
    if (function.is_outermost || has_left_goroutine)
        *rule = (Rule){.kind = RULE_ROOT};
    else if (!function.switches_stack)
        rule_by_size(arch, function.frame_size, rule);
    else if (has_frame)
        rule_by_frame_pointer(arch, function.frame_size, rule);
    else
        *rule = (Rule){.kind = RULE_UNSUPPORTED};
    rule->loses_unlisted = true;
    // A signal handler fakes the call, between any two instructions. Where no call pushes, it also
    // moves the stack pointer in a way of its own.
    if (strcmp(function.name, "runtime.asyncPreempt") == 0)
        rule->kind = arch_call_pushes(arch) ? RULE_SIGNAL : RULE_UNSUPPORTED;
    else if (strcmp(function.name, "runtime.sigpanic") == 0 && arch_call_pushes(arch))
        rule->kind = RULE_SIGNAL;
    return true;
}
