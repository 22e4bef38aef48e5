// The first instruction of faults_at_entry raises SIGILL, and the handler spins. The address in a
// signal frame is that of the interrupted instruction itself, not a return address. A profiler that
// subtracts one from it names the function before, and unwinds by that function's rules.
#include "handler.h"

#include <setjmp.h>

void faults_at_entry(void);

static sigjmp_buf after_fault;

static FT_FRAME void on_fault(int number, siginfo_t *info, void *context)
{
    (void)number, (void)context;
    FT_PROVE(info->si_addr == (void *)faults_at_entry, "the fault is not at the function's entry");
    spin_in_handler();
    siglongjmp(after_fault, 1);
}

static FT_FRAME void call_faulting_function(void)
{
    if (sigsetjmp(after_fault, true) == 0) {
        faults_at_entry();
        ft_broken("the instruction did not fault");
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    handle_signal(SIGILL, on_fault, 0);
    ft_gate();
    call_faulting_function();
    ft_finish();
}
