// A second thread execs another program while the leader sleeps. The kernel ends the leader and
// gives its id to that thread. A profiler that takes the leader's exit for the process's stops
// there, and one that keeps the thread's old id files the samples under a process that is not.
// part image:
#include <flametest/workload.h>

#include <sys/syscall.h>
#include <unistd.h>

#ifdef PART_IMAGE
FT_SPINNER(spin_after_exec_from_thread)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PHASE ("new-image", rounds)
        spin_after_exec_from_thread(rounds);
    ft_finish();
}
#else
static void exec_image(void *unused)
{
    (void)unused;
    FT_PROVE(syscall(SYS_gettid) != getpid(), "the thread that execs is the leader");
    ft_exec(ft_part("image"), "image");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread(exec_image, NULL);
    ft_wait();
    ft_broken("the leader outlived the exec");
}
#endif
