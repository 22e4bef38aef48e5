// For cases about where a build id lies. Each stack passes through the part plain.so, whose only
// note is its build id, and through the case's own odd.so. A profile that has the build id of the
// first thus shows that the profiler gives build ids, and owes that of the second.
#pragma once

#include "linked.h"

#ifndef PART_LIBRARY
LibraryCall plain_call, odd_call;

FT_SPINNER(spin_under_libraries)

static FT_FRAME void call_odd_library(unsigned long rounds)
{
    odd_call(spin_under_libraries, rounds);
}

static inline __attribute__((always_inline)) void work_through_libraries(void)
{
    ElfFile plain = elf_read(ft_part("plain.so"));
    const ElfW(Phdr) *notes = elf_segment(plain, PT_NOTE, 0);
    const ElfW(Shdr) *id = elf_section(plain, ".note.gnu.build-id");
    FT_PROVE(notes && id && notes->p_offset == id->sh_offset,
             "the plain library's first note is not its build id");
    ft_gate();
    FT_PHASE ("libraries", rounds)
        plain_call(call_odd_library, rounds);
}
#endif
