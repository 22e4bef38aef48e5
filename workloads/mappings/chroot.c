// The program shuts itself into an empty folder, as daemons do. Its mappings keep their old paths,
// so a profiler that looks for them only under /proc/PID/root names nothing.
#include "privilege.h"

#include <pthread.h>
#include <sys/stat.h>

static pthread_barrier_t step;

static FT_FRAME void spin_in_chroot(unsigned long rounds)
{
    FT_SPIN(rounds);
}

// The gates and the truth are files outside. This thread keeps the old root and sees to them, so
// that the main thread, whose root /proc shows, stays shut in for as long as a profiler may look.
static void *keep_gates(void *unused)
{
    (void)unused;
    if (unshare(CLONE_FS) != 0)
        ft_skip("a thread cannot have its own root here: %s", strerror(errno));
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step); // shut in
    ft_gate();
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step); // the work is done
    ft_finish();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *jail = ft_scratch("jail");
    FT_CHECK(mkdir(jail, 0700) == 0 || errno == EEXIST);
    gain_privilege_or_skip();
    pthread_t gatekeeper;
    pthread_barrier_init(&step, NULL, 2);
    FT_PROVE(pthread_create(&gatekeeper, NULL, keep_gates, NULL) == 0, "cannot start a thread");

    pthread_barrier_wait(&step); // it has its own root
    if (chroot(jail) != 0)
        ft_skip("chroot is not allowed here: %s", strerror(errno));
    FT_PROVE(chdir("/") == 0 && access(ft_program(), F_OK) != 0, "the program is still in reach");
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step); // the gate is open
    FT_PHASE ("shut-in", rounds)
        spin_in_chroot(rounds);
    pthread_barrier_wait(&step);
    pthread_join(gatekeeper, NULL);
}
