// The program uses every descriptor that its limit allows, as an overloaded server does, and works
// and starts a thread meanwhile. The profiler can open nothing. It may lose samples for that, but
// must not end the program, and must sample again once descriptors are free.
#include <flametest/workload.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    FD_LIMIT = 256
};

FT_SPINNER(spin_without_descriptors)
FT_SPINNER(spin_with_descriptors_again)

static void *spin_for_some_samples(void *unused)
{
    FT_PHASE_SHARE ("exhausted", 0.15, rounds)
        spin_without_descriptors(rounds);
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    struct rlimit usual;
    FT_CHECK(getrlimit(RLIMIT_NOFILE, &usual) == 0);
    FT_CHECK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){FD_LIMIT, usual.rlim_max}) == 0);
    int files[FD_LIMIT], count = 0;
    for (int fd; (fd = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0 && count < FD_LIMIT;)
        files[count++] = fd;
    FT_PROVE(errno == EMFILE, "the descriptors did not run out");

    spin_for_some_samples(NULL);
    ft_thread_run(spin_for_some_samples, NULL);

    while (count > 0)
        ft_fact("descriptors_closed", close(files[--count]) != 0);
    FT_CHECK(setrlimit(RLIMIT_NOFILE, &usual) == 0);
    FT_PHASE ("ordinary", rounds)
        spin_with_descriptors_again(rounds);
    ft_finish();
}
