#include "lib/symbols/plt.h"

#include "lib/symbols/sections.h"

#include <glib.h>
#include <string.h>

typedef struct {
    Elf *elf;
    uint64_t address;
    const uint8_t *bytes;
    size_t size; // up to the end of the section
} Code;

typedef struct {
    uint16_t machine;
    size_t alignment;
    size_t longest_stub;
    uint32_t ifunc_relocation;
    bool (*read_slot)(Code code, uint64_t *slot); // false if no stub starts at `code`
} Architecture;

static bool take(Code *code, const char *bytes, size_t count)
{
    if (code->size < count || memcmp(code->bytes, bytes, count) != 0)
        return false;
    code->address += count;
    code->bytes += count;
    code->size -= count;
    return true;
}

static bool take_x86_jump(Code *code, const char *opcode, int32_t *operand)
{
    if (!take(code, "\xf3\x0f\x1e\xfa", 4)) // endbr64
        take(code, "\xf3\x0f\x1e\xfb", 4);  // endbr32
    take(code, "\xf2", 1);                  // bnd
    if (!take(code, opcode, 2) || code->size < sizeof *operand)
        return false;
    *operand = section_word(code->bytes);
    return true;
}

static bool read_x86_64_slot(Code code, uint64_t *slot)
{
    int32_t operand;
    if (!take_x86_jump(&code, "\xff\x25", &operand)) // jmp *operand(%rip)
        return false;
    *slot = code.address + sizeof operand + operand;
    return true;
}

static bool read_i386_slot(Code code, uint64_t *slot)
{
    int32_t operand;
    if (take_x86_jump(&code, "\xff\x25", &operand)) { // jmp *operand
        *slot = (uint32_t)operand;
        return true;
    }
    Section got;
    if (!take_x86_jump(&code, "\xff\xa3", &operand) || // jmp *operand(%ebx)
        !(section_named(code.elf, ".got.plt", &got) || section_named(code.elf, ".got", &got)))
        return false;
    *slot = got.header.sh_addr + operand;
    return true;
}

static bool read_arm64_slot(Code code, uint64_t *slot)
{
    take(&code, "\x5f\x24\x03\xd5", 4); // bti c
    if (code.size < 8)
        return false;
    uint32_t adrp = section_word(code.bytes), ldr = section_word(code.bytes + 4);
    // adrp x16, page; ldr x17, [x16, offset]
    if ((adrp & 0x9f00001f) != 0x90000010 || (ldr & 0xffc003ff) != 0xf9400211)
        return false;
    int64_t pages = (adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3);
    if (pages >= 1 << 20)
        pages -= 1 << 21;
    *slot = (code.address & ~(uint64_t)0xfff) + pages * 4096 + (ldr >> 10 & 0xfff) * 8;
    return true;
}

static const Architecture ARCHITECTURES[] = {
    {EM_X86_64, 8, 16, R_X86_64_IRELATIVE, read_x86_64_slot},
    {EM_386, 8, 16, R_386_IRELATIVE, read_i386_slot},
    {EM_AARCH64, 4, 24, R_AARCH64_IRELATIVE, read_arm64_slot},
};

static const Architecture *architecture_of(Elf *elf)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ARCHITECTURES); i++)
        if (ARCHITECTURES[i].machine == header.e_machine)
            return &ARCHITECTURES[i];
    return NULL;
}

static bool find_slot(Elf *elf, const Architecture *architecture, uint64_t address, uint64_t *slot)
{
    Section plt;
    if (!section_at(elf, address, &plt) ||
        !(g_str_has_prefix(plt.name, ".plt") || g_str_equal(plt.name, ".iplt")))
        return false;
    size_t size, offset = address - plt.header.sh_addr;
    const uint8_t *bytes = section_bytes(&plt, &size);
    // Stepping back from the first byte wraps around, which ends the loop too.
    for (size_t start = offset - offset % architecture->alignment;
         start < size && offset - start < architecture->longest_stub;
         start -= architecture->alignment) {
        Code code = {elf, plt.header.sh_addr + start, bytes + start, size - start};
        if (architecture->read_slot(code, slot))
            return true;
    }
    return false;
}

// A relocation without an addend keeps it in the slot.
static uint32_t initial_slot_value(Elf *elf, uint64_t slot)
{
    Section got;
    if (!section_at(elf, slot, &got))
        return 0;
    size_t size, offset = slot - got.header.sh_addr;
    const uint8_t *bytes = section_bytes(&got, &size);
    return offset < size && size - offset >= 4 ? section_word(bytes + offset) : 0;
}

static bool find_relocation(Elf *elf, const Section *section, uint64_t slot, GElf_Rela *found)
{
    if (section->header.sh_type == SHT_RELA) {
        Elf_Data *data = elf_getdata(section->handle, NULL);
        for (int i = 0; gelf_getrela(data, i, found); i++)
            if (found->r_offset == slot)
                return true;
    } else if (section->header.sh_type == SHT_REL) {
        Elf_Data *data = elf_getdata(section->handle, NULL);
        GElf_Rel entry;
        for (int i = 0; gelf_getrel(data, i, &entry); i++) {
            if (entry.r_offset == slot) {
                *found = (GElf_Rela){slot, entry.r_info, initial_slot_value(elf, slot)};
                return true;
            }
        }
    }
    return false;
}

static const char *symbol_name(Elf *elf, size_t table_index, size_t index)
{
    Elf_Scn *table = elf_getscn(elf, table_index);
    GElf_Shdr header;
    GElf_Sym symbol;
    if (!gelf_getshdr(table, &header) || !gelf_getsym(elf_getdata(table, NULL), index, &symbol))
        return NULL;
    const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
    return name && name[0] ? name : NULL;
}

bool plt_target(Elf *elf, uint64_t address, PltTarget *target)
{
    const Architecture *architecture = architecture_of(elf);
    uint64_t slot;
    if (!architecture || !find_slot(elf, architecture, address, &slot))
        return false;
    for (Section section = {0}; section_next(elf, &section);) {
        GElf_Rela relocation;
        if (!(section.header.sh_flags & SHF_ALLOC) ||
            !find_relocation(elf, &section, slot, &relocation))
            continue;
        if (GELF_R_TYPE(relocation.r_info) == architecture->ifunc_relocation) {
            *target = (PltTarget){.resolver = relocation.r_addend};
            return true;
        }
        *target = (PltTarget){
            .symbol = symbol_name(elf, section.header.sh_link, GELF_R_SYM(relocation.r_info)),
        };
        return target->symbol;
    }
    return false;
}
