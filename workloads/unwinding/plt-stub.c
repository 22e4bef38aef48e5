// Calls two libc functions that do next to nothing through their PLT stubs, in a tight loop. A stub
// has no symbol, and its unwind rule is an expression or is missing. A mistaken profiler loses the
// callers there, and names the stub _init or nothing.
// build: -fno-builtin -fno-pie -no-pie
#include <flametest/workload.h>

#include <ctype.h>
#include <stdlib.h>

// The linker's marks around this program's code.
extern const char __executable_start[], __etext[];

static int (*volatile stubs[2])(int);

// In a program at a fixed address, the address of a library's function is that of its stub.
static void set_stub(int index, int (*function)(int))
{
    const char *address = (const char *)function;
    FT_PROVE(address > __executable_start && address < __etext, "the call bypasses the PLT");
    stubs[index] = function;
}

// A stub is one jump, and next to no sample lands on it when the processor sees it coming. So the
// choice of stub is pseudo-random: the time of each wrong guess is charged to the call's target.
static FT_FRAME void call_through_plt(unsigned long rounds)
{
    static uint32_t state;
    for (uint64_t left = (uint64_t)rounds * 100; left; left--) {
        state = state * 1664525 + 1013904223;
        stubs[state >> 31](0);
    }
}

static FT_FRAME void run_calls(void)
{
    FT_PHASE ("calls", rounds)
        call_through_plt(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    set_stub(0, abs);
    set_stub(1, toascii);
    ft_gate();
    run_calls();
    ft_finish();
}
