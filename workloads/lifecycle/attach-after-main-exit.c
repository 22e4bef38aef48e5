// The main thread has exited before the profiler attaches, so the pid names a zombie. Two workers
// then spin, and hash with a library that they load only now (see orphans.h).
// A profiler that asks the leader finds no mappings and no executable, or refuses to attach.
#include "orphans.h"

static pthread_t leader;

static void outlive_leader(void *unused)
{
    wait_for_exit(leader);
    ft_gate();
    ft_thread(orphan_worker, NULL);
    orphan_worker(unused);
    ft_finish();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    leader = pthread_self();
    ft_thread(outlive_leader, NULL);
    pthread_exit(NULL);
}
