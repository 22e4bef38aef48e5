#include "lib/symbols/elf_image.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static ElfImage *image_new(Elf *elf, void *memory)
{
    ElfImage *image = g_new(ElfImage, 1);
    *image = (ElfImage){elf, memory};
    if (elf_kind(elf) == ELF_K_ELF)
        return image;
    elf_image_free(image);
    return NULL;
}

ElfImage *elf_image_open(const char *path)
{
    // The profiled program chooses these paths: opening a FIFO must not block us.
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return NULL;
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    elf_cntl(elf, ELF_C_FDREAD);
    close(fd);
    return image_new(elf, NULL);
}

ElfImage *elf_image_take(void *memory, size_t size)
{
    return image_new(elf_memory(memory, size), memory);
}

// The start of an assembled file. Its sections are the null one, the names, and the parts.
typedef struct {
    union {
        Elf32_Ehdr narrow;
        Elf64_Ehdr wide;
    } header;
    union {
        Elf32_Shdr narrow[2 + ELF_MAX_PARTS];
        Elf64_Shdr wide[2 + ELF_MAX_PARTS];
    } sections;
    char names[2 + ELF_MAX_PARTS][ELF_MAX_NAME_BYTES];
} Layout;

// The two classes of ELF have the same fields, in different widths.
#define SET_FOR_CLASS(layout, place, field, value)                                                 \
    ((layout)->header.wide.e_ident[EI_CLASS] == ELFCLASS32                                         \
         ? (void)((layout)->place.narrow field = (value))                                          \
         : (void)((layout)->place.wide field = (value)))

static void write_header(Layout *layout, const GElf_Ehdr *original, size_t sections)
{
    memcpy(layout->header.wide.e_ident, original->e_ident, EI_NIDENT);
    SET_FOR_CLASS(layout, header, .e_type, original->e_type);
    SET_FOR_CLASS(layout, header, .e_machine, original->e_machine);
    SET_FOR_CLASS(layout, header, .e_version, EV_CURRENT);
    SET_FOR_CLASS(layout, header, .e_shoff, offsetof(Layout, sections));
    SET_FOR_CLASS(layout, header, .e_shentsize,
                  original->e_ident[EI_CLASS] == ELFCLASS32 ? sizeof(Elf32_Shdr)
                                                            : sizeof(Elf64_Shdr));
    SET_FOR_CLASS(layout, header, .e_shnum, sections);
    SET_FOR_CLASS(layout, header, .e_shstrndx, 1);
}

static void write_section(Layout *layout, size_t index, const char *name, size_t offset,
                          size_t size)
{
    g_strlcpy(layout->names[index], name, ELF_MAX_NAME_BYTES);
    SET_FOR_CLASS(layout, sections, [index].sh_name, index * ELF_MAX_NAME_BYTES);
    SET_FOR_CLASS(layout, sections, [index].sh_type, index == 1 ? SHT_STRTAB : SHT_PROGBITS);
    SET_FOR_CLASS(layout, sections, [index].sh_offset, offset);
    SET_FOR_CLASS(layout, sections, [index].sh_size, size);
}

ElfImage *elf_image_assemble(const GElf_Ehdr *like, ElfPart *parts, size_t count)
{
    size_t size = sizeof(Layout);
    for (size_t i = 0; i < count; i++)
        size += parts[i].size;
    // A last zero ends a string that a damaged section leaves open: libdw does not check for one.
    Layout *layout = g_try_malloc0(size + 1);
    if (!layout)
        return NULL;
    write_header(layout, like, 2 + count);
    write_section(layout, 1, ".shstrtab", offsetof(Layout, names), sizeof layout->names);
    for (size_t i = 0, offset = sizeof(Layout); i < count; offset += parts[i++].size) {
        parts[i].bytes = (uint8_t *)layout + offset;
        write_section(layout, 2 + i, parts[i].name, offset, parts[i].size);
        SET_FOR_CLASS(layout, sections, [2 + i].sh_addr, parts[i].address);
    }
    return elf_image_take(layout, size);
}

void elf_image_free(ElfImage *image)
{
    if (!image)
        return;
    elf_end(image->elf);
    g_free(image->memory);
    g_free(image);
}
