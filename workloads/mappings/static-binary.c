// A statically linked program. It has no loader to ask for a list of modules, and with GNU ld no
// sorted index of its unwind tables either. A profiler that counts on those loses its stacks.
// The further builds are static by their own flags, and -static would spoil -static-pie.
// build: $([ -n "$build" ] || echo -static)
#include <flametest/workload.h>

#include <sys/auxv.h>

static FT_FRAME void spin_in_static_program(unsigned long rounds)
{
    FT_SPIN(rounds);
}

static FT_FRAME void call_in_static_program(unsigned long rounds)
{
    spin_in_static_program(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(getauxval(AT_BASE) == 0, "a dynamic loader started the program");
    ft_gate();
    FT_PHASE ("static", rounds)
        call_in_static_program(rounds);
    ft_finish();
}
