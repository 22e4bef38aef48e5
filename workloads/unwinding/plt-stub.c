// Calls abs through the PLT. A stub is one jump, on which some processors take almost no sample, so
// the case points the stub's GOT slot at the stub itself until a timer puts it right. A stub has no
// symbol, and its unwind rule is an expression or is missing. A mistaken profiler loses the callers
// there, and names the stub _init or nothing.
// build: -fno-builtin -fno-pie -no-pie -Wl,-z,now,-z,norelro
#include <flametest/workload.h>

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LONGEST_CALL_US = 40000
};

// In a program at a fixed address, the address of a library's function is that of its stub.
static int (*volatile stub)(int);
static void *real_abs, *volatile *got_slot;

static void *volatile *find_got_slot(void *function)
{
    const ElfW(Dyn) *entry = _DYNAMIC;
    for (; entry->d_tag != DT_PLTGOT; entry++)
        FT_PROVE(entry->d_tag != DT_NULL, "the program has no PLT");
    for (void **slot = (void **)entry->d_un.d_ptr; slot < &real_abs; slot++)
        if (*slot == function)
            return slot;
    ft_broken("no slot of the GOT leads to abs");
}

static void release_stub(int number)
{
    (void)number;
    *got_slot = real_abs;
}

static FT_FRAME void call_through_plt(unsigned long microseconds)
{
    *got_slot = (void *)stub;
    ualarm(microseconds < LONGEST_CALL_US ? microseconds : LONGEST_CALL_US, 0);
    stub(0);
    FT_PROVE(*got_slot == real_abs, "the call did not go through the stub");
}

static FT_FRAME void run_calls(void)
{
    FT_PHASE ("stub", rounds)
        call_through_plt(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    stub = abs;
    real_abs = ft_dlsym(RTLD_NEXT, "abs");
    got_slot = find_got_slot(real_abs);
    signal(SIGALRM, release_stub);
    ft_gate();
    run_calls();
    ft_finish();
}
