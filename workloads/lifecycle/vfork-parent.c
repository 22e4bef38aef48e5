// The program calls vfork in a loop, and each child exits at once. The child runs on the parent's
// stack, so vfork keeps its return address in a register while it is in the kernel. An unwinder
// that only looks for return addresses on the stack loses the callers of all that time.
#include <flametest/workload.h>

#include <unistd.h>

FT_SPINNER(spin_before_spawning)

static FT_FRAME void spawn_vforked_child(void)
{
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork): it is the case
    if (child == 0)
        _exit(0);
    FT_CHECK(child > 0);
    ft_reap(child);
}

static FT_FRAME void vfork_loop(unsigned long rounds)
{
    while (rounds--)
        spawn_vforked_child();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE ("ordinary", rounds)
        spin_before_spawning(rounds);
    FT_PHASE ("vforking", rounds)
        vfork_loop(rounds);
    ft_finish();
}
