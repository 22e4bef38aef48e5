// Twenty children, one after another, execute this same program and spin. They map the same few
// files, each at an address of its own. A profiler that keys what it has parsed by process or by
// address parses the program and libc twenty times.
#include <flametest/workload.h>

enum {
    CHILDREN = 20
};

static FT_FRAME void spin_in_child(unsigned long rounds)
{
    FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("executed")) {
        FT_PHASE_SHARE ("children", 1.0 / CHILDREN, rounds)
            spin_in_child(rounds);
        ft_finish();
    }
    ft_gate();
    for (int i = 0; i < CHILDREN; i++) {
        ft_spawn("child", ft_program(), "executed");
        ft_wait();
    }
    ft_finish();
}
