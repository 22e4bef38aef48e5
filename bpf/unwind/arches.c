#include "bpf/unwind/arches.h"

#include <glib.h>

const Arch *arch_of_elf(unsigned machine)
{
    static const Arch *const all[] = {&arch_x86_64, &arch_i386, &arch_arm64};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i]->elf_machine == machine)
            return all[i];
    return NULL;
}

const Arch *arch_of_host(bool is_32_bit)
{
#if defined(__x86_64__)
    return is_32_bit ? &arch_i386 : &arch_x86_64;
#elif defined(__aarch64__)
    return is_32_bit ? NULL : &arch_arm64;
#else
#error "flametest-record runs on x86-64 and arm64"
#endif
}
