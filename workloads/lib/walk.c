// Runs the chains of calls that `flametest hunt` generates.
#include "flametest/walk.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <ucontext.h>

enum {
    TURNS_A_ROUND = 1000,
    SIGNAL_STACK_SIZE = 1 << 20,
    UD2_SIZE = 2,
};

// Only one walk runs at a time in a process.
static FtWalk *current_walk;
static FtStep *pending_step;

static FT_FRAME void take_pending_step(void)
{
    current_walk->return_address = NULL; // two callbacks in a row would have the same
    pending_step(current_walk);
}

static int compare_and_step(const void *left, const void *right)
{
    take_pending_step();
    return (left > right) - (left < right);
}

void ft_call_by_qsort(FtStep *step, FtWalk *walk)
{
    int pair[2] = {0};
    pending_step = step;
    current_walk = walk;
    qsort(pair, 2, sizeof *pair, compare_and_step);
}

static void step_in_handler(int number, siginfo_t *info, void *context)
{
    (void)info;
    if (number == SIGILL)
        pending_step = current_walk->trapped;
    take_pending_step();
#ifdef __x86_64__
    if (number == SIGILL)
        ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP] += UD2_SIZE;
#else
    (void)context;
#endif
}

static void handle(int number, int flags)
{
    struct sigaction action = {.sa_sigaction = step_in_handler, .sa_flags = SA_SIGINFO | flags};
    FT_CHECK(sigaction(number, &action, NULL) == 0);
}

static void raise_for(FtStep *step, FtWalk *walk, int flags)
{
    pending_step = step;
    current_walk = walk;
    handle(SIGUSR1, flags);
    FT_CHECK(raise(SIGUSR1) == 0);
}

void ft_call_by_signal(FtStep *step, FtWalk *walk)
{
    raise_for(step, walk, 0);
}

void ft_call_on_signal_stack(FtStep *step, FtWalk *walk)
{
    static _Thread_local void *memory;
    if (!memory) {
        FT_CHECK((memory = malloc(SIGNAL_STACK_SIZE)) != NULL);
        FT_CHECK(sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = SIGNAL_STACK_SIZE}, NULL) == 0);
    }
    raise_for(step, walk, SA_ONSTACK);
}

void ft_cold(void)
{
}

void ft_leave(FtWalk *walk)
{
    siglongjmp(walk->way_out, 1);
}

FT_FRAME void ft_walk_once(FtWalk *walk, unsigned long rounds)
{
    walk->turns = (uint64_t)rounds * TURNS_A_ROUND;
    walk->frames_seen = 0;
    walk->return_address = NULL;
    if (sigsetjmp(walk->way_out, 1) == 0)
        walk->first(walk);
    FT_PROVE(walk->turns == 0, "the chain did not reach its leaf");
    FT_PROVE(walk->frames_seen == walk->frames, "the compiler made %u frames of a chain of %u",
             walk->frames_seen, walk->frames);
}

FT_FRAME void ft_walk(FtWalk *walk)
{
    current_walk = walk;
    if (walk->trapped)
        handle(SIGILL, 0);
    FT_PHASE_SHARE ("work", walk->share, rounds)
        ft_walk_once(walk, rounds);
}

static struct {
    pthread_t leader;
    void (*work)(void *unused);
} orphan;

static void work_after_leader(void *unused)
{
    FT_CHECK((errno = pthread_join(orphan.leader, NULL)) == 0);
    while (!ft_leader_is_zombie())
        sched_yield();
    orphan.work(unused);
    ft_finish();
}

void ft_outlive_leader(void (*work)(void *unused))
{
    orphan.leader = pthread_self();
    orphan.work = work;
    ft_thread(work_after_leader, NULL);
    pthread_exit(NULL);
}
