#include "bpf/process/runtime_file.h"

#include "lib/symbols/go_file.h"
#include "lib/symbols/sections.h"

#include <unistd.h>

// CPython's own list is a fifth of this. A large program that holds it has the section too.
enum {
    MOST_SYMBOL_NAME_BYTES = 256 << 10
};

static bool may_hold_interpreter(Elf *elf)
{
    Section section;
    return section_named(elf, ".PyRuntime", &section) ||
           (section_named(elf, ".dynstr", &section) &&
            section.header.sh_size <= MOST_SYMBOL_NAME_BYTES);
}

RuntimeFile runtime_file_read(int fd)
{
    RuntimeFile file = {0};
    Elf *elf = elf_begin(fd, ELF_C_READ, NULL);
    GElf_Phdr segment;
    size_t count = 0;
    for (int i = 0; elf_kind(elf) == ELF_K_ELF && gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X && count < MOST_CODE_SEGMENTS)
            file.segments[count++] =
                (CodeSegment){segment.p_offset, segment.p_filesz, segment.p_vaddr};
    if (count > 0) {
        file.links_stacks = go_file_is_go(elf);
        file.has_interpreter =
            may_hold_interpreter(elf) && python_recognise(elf, &file.interpreter);
    }
    elf_end(elf);
    return file;
}

// A segment's mapping starts with a page, which may hold the end of the segment before it too.
uint64_t runtime_file_address_of(const RuntimeFile *file, uint64_t offset)
{
    const CodeSegment *found = file->segments;
    for (const CodeSegment *at = found + 1; at < file->segments + MOST_CODE_SEGMENTS; at++)
        if (offset + (uint64_t)getpagesize() > at->offset && offset < at->offset + at->size)
            found = at;
    return found->address - found->offset + offset;
}
