// xz compresses a part of the C library's file with two threads. Its threads block all signals, and
// the program has handlers and a pipe of its own for them; newer versions also enter a sandbox.
// needs: xz xz-utils
#include "filter.h"

#include <dlfcn.h>

enum {
    INPUT_SIZE = 768 * 1024
};

FT_SPINNER(spin_after_compressing)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Dl_info libc;
    FT_CHECK(dladdr(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"), &libc));
    Bytes input = map_file(libc.dli_fname);
    input.size = input.size < INPUT_SIZE ? input.size : INPUT_SIZE;
    char *const command[] = {"xz", "--threads=2", "--block-size=128KiB", "-4", NULL};
    Bytes compressed = filter_unprofiled(command, input);
    ft_gate();
    filter_for_a_phase("xz", command, input, compressed);
    FT_PHASE ("ordinary", rounds)
        spin_after_compressing(rounds);
    ft_finish();
}
