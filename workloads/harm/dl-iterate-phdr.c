// Threads call dl_iterate_phdr in a tight loop, which mostly takes and releases the loader's lock.
// A signal handler whose unwinder calls dl_iterate_phdr too can interrupt the locking half done,
// and then waits for its own thread for ever.
//
// The main thread's ordinary work comes afterwards. Beside the loop, a timer for the whole process
// could credit it with the other threads' time, which is another fault.
// build: -fno-plt
#include <flametest/workload.h>

#include <link.h>
#include <unistd.h>

typedef int Visit(struct dl_phdr_info *library, size_t size, void *data);

// A function of libc that ignores its arguments and ends the walk. The program's own code under the
// lock is another cause of hangs, which harm/dl-iterate-phdr-callback has.
#define EMPTY_CALLBACK ((Visit *)(void (*)(void))getpagesize)

FT_SPINNER(spin_beside_loader)

static FT_FRAME void iterate_libraries(unsigned long rounds)
{
    while (rounds--)
        dl_iterate_phdr(EMPTY_CALLBACK, NULL);
}

static FT_FRAME void iterate_contended(void *unused)
{
    (void)unused;
    FT_PHASE_SHARE ("contended", 0.25, rounds)
        iterate_libraries(rounds);
}

// Two threads wait for each other in the kernel, which not every profiler samples. One does not.
static FT_FRAME void iterate_alone(void)
{
    FT_PHASE ("alone", rounds)
        iterate_libraries(rounds);
}

static void iterate(void *unused)
{
    iterate_alone();
    ft_thread(iterate_contended, unused);
    iterate_contended(unused);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    FT_PROVE(dl_iterate_phdr(EMPTY_CALLBACK, NULL) == getpagesize(), "the callback is not called");
    ft_note_unwinder();
    ft_gate();
    ft_thread(iterate, NULL);
    ft_wait();
    FT_PHASE ("ordinary", rounds)
        spin_beside_loader(rounds);
    ft_finish();
}
