// Two threads have names of their own, from birth to the end: each inherits the name that its
// creator has for that instant. So it does not matter when a profiler reads a name, only whose.
#include <flametest/workload.h>

#include <sys/prctl.h>

FT_SPINNER(spin_as_reader)
FT_SPINNER(spin_as_writer)

static FT_FRAME void named_thread(void *name)
{
    char seen[16] = "";
    FT_CHECK(prctl(PR_GET_NAME, seen) == 0);
    FT_PROVE(strcmp(seen, name) == 0, "the thread is called '%s', not '%s'", seen, (char *)name);
    FT_PHASE (name, rounds)
        (strcmp(name, "reader") == 0 ? spin_as_reader : spin_as_writer)(rounds);
}

static void start_thread_named(const char *name)
{
    char own[16] = "";
    FT_CHECK(prctl(PR_GET_NAME, own) == 0 && prctl(PR_SET_NAME, name) == 0);
    ft_thread(named_thread, (void *)name);
    FT_CHECK(prctl(PR_SET_NAME, own) == 0);
}

// The main thread's name is also that of the process, so it must not change even for an instant.
static void start_threads(void *unused)
{
    (void)unused;
    start_thread_named("reader");
    start_thread_named("writer");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    ft_thread(start_threads, NULL);
    ft_finish();
}
