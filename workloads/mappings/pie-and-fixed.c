// One program runs three times at once: twice as a PIE, at two random addresses, and once linked
// at a fixed address. A profiler that forgets the load address, takes it off where there is none,
// or keeps one for each file, misnames at least one of them.
// build: -fPIE -pie
// part fixed: -fno-pie -no-pie
#include "own_image.h"

#include <stdlib.h>

#define FIRST_ADDRESS "FLAMETEST_FIRST_ADDRESS"

#define DEFINE_RUN(name)                                                                           \
    static FT_FRAME void spin_in_##name(unsigned long rounds)                                      \
    {                                                                                              \
        FT_SPIN(rounds);                                                                           \
    }                                                                                              \
    static FT_FRAME void run_##name(int type)                                                      \
    {                                                                                              \
        FT_PROVE(__ehdr_start.e_type == type, #name " was linked the wrong way");                  \
        FT_PHASE (#name, rounds)                                                                   \
            spin_in_##name(rounds);                                                                \
    }

DEFINE_RUN(pie)
DEFINE_RUN(second_pie)
DEFINE_RUN(fixed)

static void start_the_others(const char *own_address)
{
    FT_CHECK(setenv(FIRST_ADDRESS, own_address, 1) == 0);
    if (ft_fork("second-pie") == 0)
        ft_exec(ft_program(), "second-pie");
    if (ft_fork("fixed") == 0)
        ft_exec(ft_part("fixed"), "fixed");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    char address[32];
    snprintf(address, sizeof address, "%p", (const void *)&__ehdr_start);
    if (ft_is("fixed")) {
        run_fixed(ET_EXEC);
    } else if (ft_is("second-pie")) {
        const char *first_address = getenv(FIRST_ADDRESS);
        if (first_address && strcmp(first_address, address) == 0)
            ft_skip("addresses are not randomised here");
        run_second_pie(ET_DYN);
    } else {
        ft_gate();
        start_the_others(address);
        run_pie(ET_DYN);
    }
    ft_finish();
}
