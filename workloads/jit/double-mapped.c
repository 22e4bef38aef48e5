// Generated code is written through one mapping of a memfd and runs from another, as in .NET. So it
// does not lie in anonymous memory, which is all that some profilers look up in a perf map.
#include "generated.h"

FT_SPINNER(spin_under_generated)

static Generated *generate_in_memfd(void)
{
    off_t offset = getpagesize();
    int file = memfd_create("code-heap", MFD_CLOEXEC);
    FT_CHECK(file >= 0 && ftruncate(file, 2 * offset) == 0);
    char *writable = mmap(NULL, offset, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset);
    char *code = mmap(NULL, offset, PROT_READ | PROT_EXEC, MAP_SHARED, file, offset);
    if (writable == MAP_FAILED || code == MAP_FAILED)
        ft_skip("a memfd cannot hold code here: %s", strerror(errno));
    memcpy(writable, __start_jit_template, TEMPLATE_SIZE);
    __builtin___clear_cache(code, code + TEMPLATE_SIZE);
    return (Generated *)code;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    Generated *code = generate_in_memfd();
    FT_PROVE(ft_is_mapped("memfd:code-heap"), "the code is in no memfd");
    list_in_perf_map(code, TEMPLATE_SIZE, "twice_mapped");
    ft_gate();
    warm_up_generated("generated", code);
    FT_PHASE ("generated", rounds)
        code(spin_under_generated, rounds);
    ft_finish();
}
