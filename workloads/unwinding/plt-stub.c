// Calls libc's abs, which does next to nothing, in a tight loop, so that many samples land in the
// program's PLT stub. A stub has no symbol, and its unwind rule is an expression or is missing. A
// mistaken profiler loses the callers there, and names the stub _init or nothing.
// build: -fno-builtin -fplt
#include <flametest/workload.h>

#include <link.h>
#include <stdlib.h>

static bool program_has_plt(void)
{
    for (const ElfW(Dyn) *entry = _DYNAMIC; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_JMPREL)
            return true;
    return false;
}

static FT_FRAME void call_through_plt(unsigned long rounds)
{
    // Volatile, because the compiler is told that abs depends on its argument alone.
    static volatile int argument, result;
    for (uint64_t left = (uint64_t)rounds * 500; left; left--)
        result = abs(argument);
    (void)result;
}

static FT_FRAME void run_calls(void)
{
    FT_PHASE ("calls", rounds)
        call_through_plt(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(program_has_plt(), "the program has no PLT");
    ft_gate();
    run_calls();
    ft_finish();
}
