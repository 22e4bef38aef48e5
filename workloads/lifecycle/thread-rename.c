// A thread spins, renames itself and spins elsewhere, as the workers of a pool do between jobs.
// A profiler that reads a thread's name once shows one name for both.
#include <flametest/workload.h>

#include <sys/prctl.h>

FT_SPINNER(spin_under_old_name)
FT_SPINNER(spin_under_new_name)

static void rename_thread(const char *name)
{
    char seen[16] = "";
    FT_CHECK(prctl(PR_SET_NAME, name) == 0 && prctl(PR_GET_NAME, seen) == 0);
    FT_PROVE(strcmp(seen, name) == 0, "the thread is called '%s', not '%s'", seen, name);
}

static FT_FRAME void renaming_thread(void *unused)
{
    (void)unused;
    rename_thread("old-name");
    FT_PHASE ("old", rounds)
        spin_under_old_name(rounds);
    rename_thread("new-name");
    FT_PHASE ("new", rounds)
        spin_under_new_name(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread(renaming_thread, NULL);
    ft_finish();
}
