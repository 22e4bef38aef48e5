// Stands in for a workload that cannot be built here. The builder defines FT_REASON.
#include <flametest/workload.h>

#ifndef FT_REASON
#define FT_REASON "it cannot be built here"
#endif

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_skip("%s", FT_REASON);
}
