#include "bpf/unwind/arch.h"

void arch_frameless_rule(const Arch *arch, unsigned pushed_words, Rule *rule)
{
    bool call_pushes = arch_call_pushes(arch);
    *rule = (Rule){
        .kind = RULE_CALL,
        .return_register = arch->return_register,
        .cfa = {.base = arch->sp, .offset = (pushed_words + call_pushes) * arch->word_size},
    };
    if (call_pushes)
        rule_save(rule, arch->pc, BASE_CFA, -arch->word_size);
}
