// Generated code spins after it has popped its frame pointer, as a JVM's does while it polls for a
// safepoint. The register is the caller's again, and following it skips that caller.
#include "generated.h"

extern const char late_loop[], late_loop_end[];

static FT_FRAME void call_generated(Leaf *code, unsigned long rounds)
{
    code(rounds * 1000);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    size_t size = (uintptr_t)late_loop_end - (uintptr_t)late_loop;
    Leaf *code = place_code(late_loop, size);
    list_in_perf_map(code, size, "polling_epilogue");
    ft_gate();
    ft_warm_up("epilogue", place_code(late_loop, size));
    FT_PHASE ("epilogue", rounds)
        call_generated(code, rounds);
    ft_finish();
}
