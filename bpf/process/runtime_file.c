#include "bpf/process/runtime_file.h"

#include "lib/symbols/go_file.h"
#include "lib/symbols/sections.h"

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
    for (int i = 0; elf_kind(elf) == ELF_K_ELF && gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_X))
            continue;
        file.address_of_offset_0 = segment.p_vaddr - segment.p_offset;
        file.links_stacks = go_file_is_go(elf);
        file.has_interpreter =
            may_hold_interpreter(elf) && python_recognise(elf, &file.interpreter);
        break;
    }
    elf_end(elf);
    return file;
}
