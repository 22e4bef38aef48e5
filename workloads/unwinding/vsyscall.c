// The program calls the legacy vsyscall page, as old static programs do. That is a user address in
// the kernel's half, with no unwind rules, and the kernel emulates each call after a fault.
// processor: x86_64
#include <flametest/workload.h>

#include <time.h>

#define VSYSCALL_TIME ((time_t(*)(time_t *))0xffffffffff600400)

static FT_FRAME void call_vsyscall(unsigned long rounds)
{
    for (; rounds > 0; rounds--)
        VSYSCALL_TIME(NULL);
}

static FT_FRAME void outer_caller(unsigned long rounds)
{
    call_vsyscall(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (!ft_is_mapped("[vsyscall]"))
        ft_skip("this kernel has no vsyscall page");
    ft_gate();
    FT_PHASE ("calls", rounds)
        outer_caller(rounds);
    ft_finish();
}
