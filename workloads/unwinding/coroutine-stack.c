// Two coroutines on stacks of their own take turns: first with work between the switches, then with
// none, so that samples land inside swapcontext while the registers are half of each. A mistaken
// profiler joins the two stacks, drops samples outside the thread's stack, or crashes the program.
#include <flametest/workload.h>

#include <ucontext.h>

enum {
    STACK_SIZE = 256 * 1024,
    WORK_ROUNDS = 300 // so that the system call in each switch stays well under 1% of the time
};

static ucontext_t scheduler, ping, pong;
static char ping_stack[STACK_SIZE], pong_stack[STACK_SIZE];
static bool working;

#define DEFINE_COROUTINE(name, next)                                                               \
    static FT_FRAME void spin_in_##name(void)                                                      \
    {                                                                                              \
        FT_SPIN(WORK_ROUNDS);                                                                      \
    }                                                                                              \
    static FT_FRAME void name##_coroutine(void)                                                    \
    {                                                                                              \
        uintptr_t offset = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)name##_stack;        \
        FT_PROVE(offset < STACK_SIZE, #name " is not on its own stack");                           \
        for (;; swapcontext(&(name), &(next)))                                                     \
            if (working)                                                                           \
                spin_in_##name();                                                                  \
    }

DEFINE_COROUTINE(ping, pong)
DEFINE_COROUTINE(pong, scheduler)

static void create(ucontext_t *context, char *stack, void (*entry)(void))
{
    FT_CHECK(getcontext(context) == 0);
    context->uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    makecontext(context, entry, 0);
}

static FT_FRAME void take_turns(unsigned long turns)
{
    for (volatile unsigned long left = turns; left; left = left - 1)
        swapcontext(&scheduler, &ping);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    create(&ping, ping_stack, ping_coroutine);
    create(&pong, pong_stack, pong_coroutine);
    ft_gate();
    working = true;
    FT_PHASE ("working", turns)
        take_turns(turns);
    working = false;
    FT_PHASE_SHARE ("switching", 0.5, turns)
        take_turns(turns);
    ft_finish();
}
