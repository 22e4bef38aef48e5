// One thread works inside a callback of dl_iterate_phdr, and so holds the loader's lock in the
// program's own code, while another does ordinary work. The second thread's signal handler takes
// the profiler's lock and waits for the loader's; the first one's then waits for the profiler's.
// No pc is in libc, so a blocklist of libraries does not help.
#include <flametest/workload.h>

#include <link.h>
#include <semaphore.h>

static sem_t lock_is_held;

FT_SPINNER(spin_under_loader_lock)
FT_SPINNER(spin_beside_callback)

static FT_FRAME int slow_callback(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)library, (void)size, (void)unused;
    sem_post(&lock_is_held);
    FT_PHASE ("callback", rounds)
        spin_under_loader_lock(rounds);
    return 1;
}

static void hold_loader_lock(void *unused)
{
    FT_PROVE(dl_iterate_phdr(slow_callback, unused) == 1, "the callback was not called");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_CHECK(sem_init(&lock_is_held, 0, 0) == 0);
    ft_note_unwinder();
    ft_gate();
    ft_thread(hold_loader_lock, NULL);
    while (sem_wait(&lock_is_held) != 0)
        FT_CHECK(errno == EINTR);
    FT_PHASE ("ordinary", rounds)
        spin_beside_callback(rounds);
    ft_finish();
}
