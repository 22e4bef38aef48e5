// The program spins with 2 KiB of its stack left, as coroutines and small threads do, and then in a
// signal handler on a tight alternate stack. A profiling signal needs more room than that. One such
// thread offers a roomy alternate stack, as Go's threads do, which a handler has only to ask for.
// Past the end of each stack lies painted memory instead of a guard page, so what would be a crash
// or a silent corruption is measured, and the program lives to report it.
#include <flametest/workload.h>

#include <alloca.h>
#include <pthread.h>
#include <signal.h>

enum {
    SPARE = 2048,
    STACK_SIZE = 256 * 1024,
    PAINT = 0xa5
};

static struct {
    unsigned char past_end[STACK_SIZE], stack[STACK_SIZE];
} memory __attribute__((aligned(4096)));

static char roomy_stack[STACK_SIZE];
static unsigned long handler_rounds;
static uintptr_t handler_frame;

FT_SPINNER(spin_with_room)
FT_SPINNER(spin_near_stack_end)

static void report_overflow(const char *fact)
{
    size_t untouched = 0;
    while (untouched < STACK_SIZE && memory.past_end[untouched] == PAINT)
        untouched++;
    ft_fact(fact, STACK_SIZE - (int64_t)untouched);
}

static FT_FRAME void fill_stack_and_spin(unsigned long rounds)
{
    uintptr_t left = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)memory.stack;
    FT_PROVE(left > SPARE && left < STACK_SIZE, "the thread is not on the small stack");
    *(volatile char *)alloca(left - SPARE) = 0;
    spin_near_stack_end(rounds);
}

static void *nearly_full_thread(void *alternate_stack)
{
    if (alternate_stack)
        FT_CHECK(sigaltstack(alternate_stack, NULL) == 0);
    FT_PHASE_SHARE ("thread", 0.25, rounds)
        fill_stack_and_spin(rounds);
    return NULL;
}

static void spin_on_thread_stack(stack_t *alternate_stack, const char *fact)
{
    pthread_attr_t attributes;
    pthread_t thread;
    memset(memory.past_end, PAINT, STACK_SIZE);
    pthread_attr_init(&attributes);
    FT_CHECK((errno = pthread_attr_setstack(&attributes, memory.stack, STACK_SIZE)) == 0);
    errno = pthread_create(&thread, &attributes, nearly_full_thread, alternate_stack);
    FT_CHECK(errno == 0);
    pthread_join(thread, NULL);
    report_overflow(fact);
}

static void on_signal(int number)
{
    (void)number;
    handler_frame = (uintptr_t)__builtin_frame_address(0);
    spin_near_stack_end(handler_rounds);
}

// It has room for the kernel's frames of two signals, since the kernel kills where one does not
// fit. Their size depends on the processor, so a first signal measures it.
static void spin_on_alternate_stack(void)
{
    stack_t stack = {.ss_sp = memory.stack, .ss_size = STACK_SIZE};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    FT_CHECK(sigaltstack(&stack, NULL) == 0 && sigaction(SIGUSR1, &action, NULL) == 0);
    FT_CHECK(raise(SIGUSR1) == 0);
    size_t signal_size = (uintptr_t)memory.stack + STACK_SIZE - handler_frame;
    FT_PROVE(signal_size < STACK_SIZE / 4, "the handler is not on the alternate stack");
    stack.ss_size = 2 * signal_size + SPARE / 2;
    FT_CHECK(sigaltstack(&stack, NULL) == 0);

    memset(memory.past_end, PAINT, STACK_SIZE);
    FT_PHASE_SHARE ("handler", 0.25, rounds) {
        handler_rounds = rounds;
        raise(SIGUSR1);
    }
    report_overflow("bytes_past_alternate_stack");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("ordinary", rounds)
        spin_with_room(rounds);
    spin_on_thread_stack(NULL, "bytes_past_thread_stack");
    spin_on_thread_stack(&(stack_t){.ss_sp = roomy_stack, .ss_size = sizeof roomy_stack},
                         "bytes_past_stack_despite_alternate");
    spin_on_alternate_stack();
    ft_finish();
}
