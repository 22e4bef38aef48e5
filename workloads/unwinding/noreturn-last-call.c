// The last instruction of ends_in_call is a call that never returns, so the return address is the
// first byte of next_function, which never runs. A profiler that looks that address up as it stands
// names the wrong caller, and unwinds it by the wrong rules.
// build: -falign-functions=1
#include <flametest/workload.h>

// Lays the two functions out in this order, with no padding: clang pads all but cold functions.
#ifdef __clang__
#define ADJACENT __attribute__((section(".text.adjacent"), cold))
#else
#define ADJACENT __attribute__((section(".text.adjacent"), no_reorder))
#endif

static _Noreturn void spin_without_return(void);

ADJACENT FT_FRAME void ends_in_call(void)
{
    spin_without_return();
}

ADJACENT FT_FRAME void next_function(void)
{
}

static FT_FRAME _Noreturn void spin_without_return(void)
{
    FT_PROVE(__builtin_return_address(0) == (void *)next_function,
             "the return address is not the start of the next function");
    FT_PHASE ("spin", rounds)
        FT_SPIN(rounds);
    ft_finish();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    // Through a volatile pointer, or main's call would be a last instruction too.
    void (*volatile call)(void) = ends_in_call;
    call();
    return 0;
}
