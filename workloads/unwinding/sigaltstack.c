// A thread spins in a signal handler, on an alternate stack that lies above its own. The stack
// pointer therefore falls on the way from the handler to the interrupted code. A profiler that
// takes that for corruption, or that copies only one stack, stops at the handler.
#include "handler.h"

// Room for the handler, and for that of a profiler on top of it.
enum {
    ALTERNATE_STACK_SIZE = 256 * 1024
};

static uintptr_t handler_frame;

static FT_FRAME void on_alternate_stack(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
    handler_frame = (uintptr_t)__builtin_frame_address(0);
    spin_in_handler();
}

static FT_FRAME void raise_signal(void)
{
    raise(SIGUSR1);
    FT_PROVE(handler_frame > (uintptr_t)__builtin_frame_address(0),
             "the handler did not run above the thread's stack");
}

static FT_FRAME void signalled_thread(void *memory)
{
    stack_t ours = {.ss_sp = memory, .ss_size = ALTERNATE_STACK_SIZE}, previous;
    FT_CHECK(sigaltstack(&ours, &previous) == 0);
    raise_signal();
    FT_CHECK(sigaltstack(&previous, NULL) == 0);
}

// The main thread's stack lies above that of every other thread.
static FT_FRAME void lend_stack_to_thread(void)
{
    char memory[ALTERNATE_STACK_SIZE];
    ft_thread(signalled_thread, memory);
    ft_wait();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    handle_signal(SIGUSR1, on_alternate_stack, SA_ONSTACK);
    ft_gate();
    lend_stack_to_thread();
    ft_finish();
}
