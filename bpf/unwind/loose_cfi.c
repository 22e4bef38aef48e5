#include "bpf/unwind/loose_cfi.h"

#include "lib/symbols/elf_image.h"

#include <string.h>

struct LooseCfi {
    ElfImage *image;
    Dwarf_CFI *rules;
};

LooseCfi *loose_cfi_new(const Arch *arch, const void *bytes, size_t size, uint64_t address)
{
    GElf_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3,
                    arch->word_size == 8 ? ELFCLASS64 : ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_DYN,
        .e_machine = arch->elf_machine,
    };
    ElfPart part = {".eh_frame", size, address, NULL};
    LooseCfi *cfi = g_new0(LooseCfi, 1);
    if ((cfi->image = elf_image_assemble(&header, &part, 1))) {
        memcpy(part.bytes, bytes, size);
        cfi->rules = dwarf_getcfi_elf(cfi->image->elf);
    }
    return cfi;
}

void loose_cfi_free(LooseCfi *cfi)
{
    if (!cfi)
        return;
    if (cfi->rules)
        dwarf_cfi_end(cfi->rules);
    elf_image_free(cfi->image);
    g_free(cfi);
}

Dwarf_CFI *loose_cfi_get(const LooseCfi *cfi)
{
    return cfi ? cfi->rules : NULL;
}
