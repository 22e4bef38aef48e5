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

static bool is(const GoFunction *function, const char *name_in_runtime)
{
    static const char package[] = "runtime.";
    return strncmp(function->name, package, strlen(package)) == 0 &&
           strcmp(function->name + strlen(package), name_in_runtime) == 0;
}

// The kernel plants it as a handler's return address. It has the code of any such trampoline.
static bool is_signal_trampoline(const GoTable *table, uint64_t address)
{
    GoFunction function;
    return go_table_find(table, address, &function) &&
           (is(&function, "sigreturn__sigaction") || is(&function, "sigreturn"));
}

// The function has pushed the frame pointer, and has yet to set it.
static bool is_just_after_push(const GoTable *table, uint64_t address, const GoFunction *function)
{
    GoFunction before;
    return function->frame_size > 0 && go_table_find(table, address - 1, &before) &&
           before.frame_size == 0;
}

static RuleKind kind_of_frameless_switch(const GoFunction *function)
{
    if (is(function, "morestack"))
        return RULE_GOROUTINE;
    if (is(function, "systemstack"))
        return RULE_SYSTEM_STACK;
    return is(function, "asmcgocall") ? RULE_CGO_CALL : RULE_UNSUPPORTED;
}

// Of a function that sets the stack pointer.
static void rule_at_switch(const Arch *arch, const GoFunction *function, bool is_return_address,
                           Rule *rule)
{
    if (is_return_address && is(function, "mcall")) {
        *rule = (Rule){.kind = RULE_ROOT}; // it calls the scheduler, which works for no goroutine
    } else if (function->frame_size > 0) {
        rule_by_frame_pointer(arch, function->frame_size, rule);
    } else if (is_return_address) {
        arch_frameless_rule(arch, 0, rule);
        rule->kind = kind_of_frameless_switch(function);
    } else {
        *rule = (Rule){.kind = RULE_UNSUPPORTED};
    }
}

bool go_rule(const GoTable *table, const Arch *arch, uint64_t address, bool is_return_address,
             Rule *rule)
{
    GoFunction function;
    if (!table || is_signal_trampoline(table, address) ||
        !go_table_find(table, address - is_return_address, &function))
        return false;
    // The runtime's own tracebacks end at a signal handler, but the thread's stack goes on.
    if (function.is_outermost && !is(&function, "sigtramp"))
        *rule = (Rule){.kind = RULE_ROOT};
    else if (function.switches_stack && !is_just_after_push(table, address, &function))
        rule_at_switch(arch, &function, is_return_address, rule);
    else
        rule_by_size(arch, function.frame_size, rule);
    rule->loses_unlisted = true;
    // morestack calls these if it was entered for a preemption, and not for a larger stack.
    rule->drops_goroutine = is(&function, "goschedImpl") || is(&function, "preemptPark");
    // A signal handler fakes the call, between any two instructions. Where no call pushes, it also
    // moves the stack pointer in a way of its own.
    if (is(&function, "asyncPreempt"))
        rule->kind = arch_call_pushes(arch) ? RULE_SIGNAL : RULE_UNSUPPORTED;
    else if (is(&function, "sigpanic") && arch_call_pushes(arch))
        rule->kind = RULE_SIGNAL;
    return true;
}
