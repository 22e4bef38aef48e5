// A parent, and a child that has exec'd another program, are both there before the profiler starts.
// One that makes up a fork for the child gives it the parent's mappings.
// part other: -no-pie -fno-pie
// build: -no-pie -fno-pie
#include <flametest/workload.h>

#include <sys/socket.h>
#include <unistd.h>

static void pass_byte(int link)
{
    FT_CHECK(write(link, "", 1) == 1);
}

static void await_byte(int link)
{
    char byte;
    FT_CHECK(TEMP_FAILURE_RETRY(read(link, &byte, 1)) == 1);
}

#ifdef PART_OTHER
FT_SPINNER(spin_in_other_program)
FT_SPINNER(spin_in_warm_up)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    pass_byte(STDIN_FILENO);
    await_byte(STDIN_FILENO);
    ft_warm_up(NULL, spin_in_warm_up);
    FT_PHASE ("child", rounds)
        spin_in_other_program(rounds);
    ft_finish();
}
#else
FT_SPINNER(spin_in_parent)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    int link[2];
    FT_CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, link) == 0);
    if (ft_fork("child") == 0) {
        FT_CHECK(dup2(link[1], STDIN_FILENO) == STDIN_FILENO);
        ft_exec(ft_part("other"), "other");
    }
    close(link[1]);
    await_byte(link[0]);
    ft_gate();
    FT_PHASE ("parent", rounds)
        spin_in_parent(rounds);
    pass_byte(link[0]);
    ft_finish();
}
#endif
