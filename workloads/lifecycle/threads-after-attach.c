// The profiler attaches to one thread. That starts two more, and each of those starts two more.
// A profiler that lists the threads once sees only the first generation.
#include <flametest/workload.h>

FT_SPINNER(spin_in_first_generation)
FT_SPINNER(spin_in_second_generation)
FT_SPINNER(spin_in_third_generation)

static FT_FRAME void third_generation(void *unused)
{
    (void)unused;
    FT_PHASE_SHARE ("third", 0.25, rounds)
        spin_in_third_generation(rounds);
}

static FT_FRAME void second_generation(void *unused)
{
    ft_thread(third_generation, unused);
    ft_thread(third_generation, unused);
    FT_PHASE_SHARE ("second", 0.5, rounds)
        spin_in_second_generation(rounds);
}

static FT_FRAME void first_generation(void)
{
    ft_thread(second_generation, NULL);
    ft_thread(second_generation, NULL);
    FT_PHASE ("first", rounds)
        spin_in_first_generation(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    int threads_at_attach = ft_thread_count(); // a profiler that is a library may have its own
    ft_gate();
    first_generation();
    ft_wait();
    FT_PROVE(ft_thread_count() >= threads_at_attach + 6, "the later threads did not start");
    ft_finish();
}
