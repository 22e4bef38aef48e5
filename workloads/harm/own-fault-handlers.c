// The program faults on purpose and mends the fault in its handler, as collectors and databases do.
// A child sets its handlers and its alternate stack before the profiler starts, and the main
// process afterwards. Each fault must reach the handler with its address, on an alternate stack,
// and the handler must see no fault but the program's.
#include "afresh.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static char alternate_stack[256 * 1024];
static char *guarded_page, *page_past_file_end;
static int file;
static volatile sig_atomic_t faults, faults_on_thread_stack;

FT_SPINNER(spin_between_faults)
FT_SPINNER(spin_with_own_fault_handlers)

static void on_fault(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (info->si_addr != (number == SIGSEGV ? guarded_page : page_past_file_end))
        ft_harmed("the program's handler got SIG%s at %p, which the program did not cause",
                  number == SIGSEGV ? "SEGV" : "BUS", info->si_addr);
    stack_t stack;
    FT_CHECK(sigaltstack(NULL, &stack) == 0);
    faults_on_thread_stack += !(stack.ss_flags & SS_ONSTACK);
    faults++;
    FT_CHECK((number == SIGSEGV ? mprotect(guarded_page, 1, PROT_READ) : ftruncate(file, 1)) == 0);
}

static void take_faults_over(void)
{
    stack_t stack = {.ss_sp = alternate_stack, .ss_size = sizeof alternate_stack};
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    FT_CHECK(sigaltstack(&stack, NULL) == 0);
    FT_CHECK(sigaction(SIGSEGV, &action, NULL) == 0 && sigaction(SIGBUS, &action, NULL) == 0);
}

static void before_profiler_starts(const char *step)
{
    (void)step;
    take_faults_over();
}

static FT_FRAME void fault_twice(void)
{
    faults = 0;
    FT_CHECK(mprotect(guarded_page, 1, PROT_NONE) == 0 && ftruncate(file, 0) == 0);
    (void)*(volatile char *)guarded_page;
    (void)*(volatile char *)page_past_file_end;
    if (faults != 2)
        ft_harmed("the program's handler ran %d times for 2 faults", faults);
}

static void fault_for_a_while(void)
{
    FT_CHECK((file = memfd_create("empty", MFD_CLOEXEC)) >= 0);
    guarded_page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    page_past_file_end = mmap(NULL, 1, PROT_READ, MAP_SHARED, file, 0);
    FT_CHECK(guarded_page != MAP_FAILED && page_past_file_end != MAP_FAILED);
    FT_PHASE_SHARE ("faulting", 0.2, rounds) {
        for (unsigned long i = 0; i < rounds; i++) {
            fault_twice();
            spin_between_faults(50);
        }
    }
    stack_t stack;
    FT_CHECK(sigaltstack(NULL, &stack) == 0);
    ft_fact("alternate_stacks_replaced", stack.ss_sp != alternate_stack);
    ft_fact("faults_on_thread_stack", faults_on_thread_stack);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (ft_is("owner")) {
        fault_for_a_while();
        exit(EXIT_SUCCESS);
    }
    ft_gate();
    run_afresh("owner");
    take_faults_over();
    fault_for_a_while();
    FT_PHASE ("ordinary", rounds)
        spin_with_own_fault_handlers(rounds);
    ft_finish();
}
