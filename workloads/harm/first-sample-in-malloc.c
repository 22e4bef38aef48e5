// The program has its own malloc, which counts the calls that would have waited for its lock.
// Signals are blocked from before the profiler starts until the program is inside it, so the very
// first sample lands there every time. So does the first of a new thread, and the first after a
// library with thread-local variables was loaded. Those are when handlers set things up.
// part plugin.so:
#ifdef PART_LIBRARY

_Thread_local int plugin_variable;

#else

#include <flametest/workload.h>

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's allocator, under its other names
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier)

static _Thread_local volatile bool holds_lock;
static atomic_int reentries;
static sigset_t all_signals, first_mask;

FT_SPINNER(spin_under_malloc_lock)
FT_SPINNER(spin_outside_malloc)

static void enter_allocator(void)
{
    if (holds_lock)
        reentries++;
}

void *malloc(size_t size)
{
    enter_allocator();
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    enter_allocator();
    return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    enter_allocator();
    return __libc_realloc(ptr, size);
}

void *memalign(size_t alignment, size_t size)
{
    enter_allocator();
    return __libc_memalign(alignment, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    *memptr = memalign(alignment, size);
    return *memptr ? 0 : ENOMEM;
}

void free(void *ptr)
{
    if (ptr)
        enter_allocator();
    __libc_free(ptr);
}

// By system call, since a profiler's wrapper of sigprocmask may not be ready this early.
static void block_signals(void)
{
    sigfillset(&all_signals);
    FT_CHECK(syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all_signals, &first_mask, NSIG / 8) == 0);
}

// This runs before the constructor in which a preloaded profiler starts.
__attribute__((section(".preinit_array"), used)) static void (*preinit)(void) = block_signals;

static FT_FRAME void *be_sampled_in_malloc(void *fact)
{
    reentries = 0;
    FT_PHASE_SHARE ("allocating", 0.1, rounds) {
        holds_lock = true;
        pthread_sigmask(SIG_SETMASK, &first_mask, NULL);
        spin_under_malloc_lock(rounds);
        pthread_sigmask(SIG_BLOCK, &all_signals, NULL);
        holds_lock = false;
    }
    ft_fact(fact, reentries);
    return NULL;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    holds_lock = true;
    ft_part("plugin.so"); // which allocates, in the C library
    holds_lock = false;
    if (reentries == 0)
        ft_skip("the C library does not call the program's malloc");
    ft_gate();

    be_sampled_in_malloc("calls_in_first_samples");
    ft_thread_run(be_sampled_in_malloc, "calls_in_new_thread");
    ft_dlopen(ft_part("plugin.so"));
    be_sampled_in_malloc("calls_after_dlopen");
    FT_CHECK((errno = pthread_sigmask(SIG_SETMASK, &first_mask, NULL)) == 0);
    FT_PHASE ("ordinary", rounds)
        spin_outside_malloc(rounds);
    ft_finish();
}

#endif
