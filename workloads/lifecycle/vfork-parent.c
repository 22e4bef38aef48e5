// The program calls vfork in a loop, and each child exits at once. The child runs on the parent's
// stack, so vfork keeps its return address in a register while it is in the kernel. An unwinder
// that has no rule for that loses the callers of all that time. One that reads the popped slot
// anyway may pass: the slot is wrong only once the child has run, which is in few of the samples.
//
// An inherited perf event can leave with each child that shares its parent's CPU, and then hardly
// samples the parent. That is another fault, so the loop also runs with its calls refused.
#include "refuse_vfork.h"

#include <flametest/workload.h>

#include <unistd.h>

FT_SPINNER(spin_before_spawning)

static FT_FRAME bool spawn_vforked_child(void)
{
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork): it is the case
    if (child == 0)
        _exit(0);
    if (child > 0)
        ft_reap(child);
    return child > 0;
}

static FT_FRAME void vfork_loop(unsigned long rounds, bool is_allowed)
{
    while (rounds--)
        FT_CHECK(spawn_vforked_child() == is_allowed);
}

// A library may put fork in its place, which POSIX allows. The corner case is then gone.
static bool vfork_shares_memory(void)
{
    static volatile bool child_has_run;
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork): it is the case
    if (child == 0) {
        child_has_run = true; // NOLINT(clang-analyzer-unix.Vfork): this is what is tested
        _exit(0);
    }
    FT_CHECK(child > 0);
    ft_reap(child);
    return child_has_run;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (!vfork_shares_memory())
        ft_skip("vfork is an ordinary fork here; a preloaded library may have replaced it");
    ft_gate();
    FT_PHASE ("ordinary", rounds)
        spin_before_spawning(rounds);
    FT_PHASE_SHARE ("vforking", 0.5, rounds)
        vfork_loop(rounds, true);
    refuse_vfork();
    FT_PHASE_SHARE ("refused", 0.5, rounds)
        vfork_loop(rounds, false);
    ft_finish();
}
