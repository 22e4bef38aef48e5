// Generated code has no frame pointer. Its unwind rules are in no file: they are handed to libgcc
// at run time, as LLVM's JIT does.
// build: -shared-libgcc
#include "generated.h"

#include <unwind.h>

void __register_frame(void *table);

extern const char bare_stub[], bare_stub_end[];
extern char stub_rules[];
extern uintptr_t stub_rules_start;

FT_SPINNER(spin_under_stub)

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *count)
{
    (void)context;
    ++*(unsigned long *)count;
    return _URC_NO_REASON;
}

static FT_FRAME void prove_rules(unsigned long least)
{
    unsigned long frames = 0;
    _Unwind_Backtrace(count_frame, &frames);
    FT_PROVE(frames >= least, "libgcc cannot unwind the generated code");
}

static FT_FRAME void call_generated(Generated *code, Leaf *leaf, unsigned long rounds)
{
    code(leaf, rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    size_t size = (uintptr_t)bare_stub_end - (uintptr_t)bare_stub;
    Generated *code = place_code(bare_stub, size);
    stub_rules_start = (uintptr_t)code;
    __register_frame(stub_rules);
    call_generated(code, prove_rules, 5);
    list_in_perf_map(code, size, "generated_stub");
    ft_gate();
    warm_up_generated("generated", code);
    FT_PHASE ("generated", rounds)
        call_generated(code, spin_under_stub, rounds);
    ft_finish();
}
