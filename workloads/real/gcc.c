// GCC's compiler proper optimises a real source file, which is one of the workload library's. It is
// a large C++ program, with deep stacks, its own collector and its own handlers for crashes.
// needs: gcc gcc
// build: -DCC1="\"$(gcc -print-prog-name=cc1)\""
// then: gcc -E -O2 -D_GNU_SOURCE "$include/truth.c" -o "$out+source.i"
#include "filter.h"

#ifndef CC1
#define CC1 "cc1"
#endif

FT_SPINNER(spin_after_compiling)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    char *const command[] = {
        CC1, "-quiet", "-fpreprocessed", "-O2", "-g", "-frandom-seed=1", "-", "-o", "-", NULL};
    Bytes source = map_file(ft_part("source.i")), assembly = filter_unprofiled(command, source);
    ft_gate();
    filter_for_a_phase("compiler", command, source, assembly);
    FT_PHASE ("ordinary", rounds)
        spin_after_compiling(rounds);
    ft_finish();
}
