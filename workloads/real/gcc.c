// GCC's compiler proper optimises a real source file, which is one of the workload library's. It is
// a large C++ program, with deep stacks, its own collector and its own handlers for crashes.
// needs: gcc gcc
// then: gcc -E -O2 -D_GNU_SOURCE "$include/truth.c" -o "$out+source.i"
// then: ln -s "$(gcc -print-prog-name=cc1)" "$out+cc1"
#include "filter.h"

FT_SPINNER(spin_after_compiling)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    char *compiler = realpath(ft_part("cc1"), NULL);
    if (!compiler)
        ft_skip("it needs the cc1 that it was built with: install gcc");
    char *const command[] = {
        compiler, "-quiet", "-fpreprocessed", "-O2", "-g", "-frandom-seed=1", "-", "-o", "-", NULL};
    Bytes source = map_file(ft_part("source.i")), assembly = filter_unprofiled(command, source);
    ft_gate();
    filter_for_a_phase("compiler", command, source, assembly);
    FT_PHASE ("ordinary", rounds)
        spin_after_compiling(rounds);
    ft_finish();
}
