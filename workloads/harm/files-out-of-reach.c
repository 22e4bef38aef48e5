// For a while the program's root is a folder with one library in it. So the paths of a preloaded
// profiler, of libgcc_s and of /proc lead nowhere, as if they were deleted or never installed. The
// program loads that library, runs a thread, and works.
// part plugin.so: -DLIBRARY=plugin
#include "../mappings/library.h"

#ifndef PART_LIBRARY
#include "../mappings/privilege.h"
#include "jail.h"

#include <sys/stat.h>

FT_SPINNER(spin_while_shut_in)
FT_SPINNER(spin_after_release)

static void *end_at_once(void *unused)
{
    return unused;
}

static FT_FRAME void work_released(void *unused)
{
    (void)unused;
    FT_PHASE ("released", rounds)
        spin_after_release(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *jail = ft_scratch("jail");
    FT_CHECK(mkdir(jail, 0700) == 0);
    skip_if_noexec(ft_copy(ft_part("plugin.so"), ft_scratch("jail/plugin.so")));
    gain_privilege_or_skip();
    ft_gate();
    if (!enter_jail(jail))
        ft_skip("chroot is not allowed here: %s", strerror(errno));
    bool was_shut_in = access(ft_program(), F_OK) != 0;
    ft_dlopen("/plugin.so");
    ft_thread_run(end_at_once, NULL);
    FT_PHASE_SHARE ("shut-in", 0.25, rounds)
        spin_while_shut_in(rounds);
    FT_CHECK(leave_jail());
    FT_PROVE(was_shut_in, "the program was still in reach");
    ft_thread(work_released, NULL);
    ft_finish();
}
#endif
