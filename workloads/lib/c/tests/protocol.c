// The case of ci/tests/test_protocol.py.
#include <flametest/workload.h>

#include <stdlib.h>
#include <string.h>

static void work(double share)
{
    FT_PHASE_SHARE ("work", share, rounds)
        FT_SPIN(rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const char *course = getenv("COURSE"), *reason = getenv("REASON");
    FT_CHECK(course && reason);
    if (strcmp(course, "hasty") == 0)
        work(1);
    ft_gate();
    work(1);
    work(0.5);
    ft_fact("sum", 2);
    ft_fact("sum", 3);
    if (strcmp(course, "skip") == 0)
        ft_skip("%s", reason);
    if (strcmp(course, "harmed") == 0)
        ft_harmed("%s", reason);
    FT_PROVE(strcmp(course, "broken") != 0, "%s", reason);
    ft_finish();
}
