// The program clears its dumpable flag, as ssh-agent does and as a change of user does for it, and
// then spins. Its files in /proc now belong to root. A profiler that has given up its privileges
// cannot read them, and loses the names or stops without a word.
#include <flametest/workload.h>

#include <sys/prctl.h>
#include <unistd.h>

FT_SPINNER(spin_while_not_dumpable)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (geteuid() != 0)
        ft_skip("only a profiler that runs as root may look into such a process");
    FT_CHECK(prctl(PR_SET_DUMPABLE, 0) == 0);
    ft_gate();
    FT_PHASE ("guarded", rounds)
        spin_while_not_dumpable(rounds);
    FT_PROVE(prctl(PR_GET_DUMPABLE) == 0, "the process is dumpable again");
    ft_finish();
}
