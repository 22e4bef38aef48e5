// Works for a last moment, and lives on while the profiler is told to stop. One that reads its
// buffers when they fill, or now and then, must read them once more.
// The program runs with a fixed address space, as under a debugger. Its stack is then at the very
// top, the kernel's copies of it are short, and so a buffer of them takes long to fill.
#include "moments.h"

#include <sys/personality.h>
#include <unistd.h>

// Time for the profiler to settle, in which its buffers do not fill.
enum {
    IDLE_US = 100000
};

FT_SPINNER(spin_before_last_moment)
FT_SPINNER(spin_at_last)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    // Where this is forbidden, the case still shows a loss of the whole moment.
    if (ft_is("main") && personality(ADDR_NO_RANDOMIZE) >= 0)
        ft_exec(ft_program(), "fixed");
    go_before_others();
    ft_gate();
    FT_PHASE_SHARE ("before", share_of_a_moment(), rounds)
        spin_before_last_moment(rounds);
    usleep(IDLE_US);
    FT_PHASE_SHARE ("last", share_of_a_moment(), rounds)
        spin_at_last(rounds);
    ft_finish();
}
