// The main thread calls pthread_exit under the profiler's eyes. The process lives on in two
// workers, which spin and then hash with a library that they load only now (see orphans.h).
// A profiler that takes the leader's exit for the process's loses their samples or their names, and
// one that reads /proc/PID/maps, which is empty from then on, never learns of the library.
#include "orphans.h"

static pthread_t leader;

static void outlive_leader(void *unused)
{
    wait_for_exit(leader);
    ft_thread(orphan_worker, NULL);
    orphan_worker(unused);
    ft_finish();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    leader = pthread_self();
    ft_thread(outlive_leader, NULL);
    pthread_exit(NULL);
}
