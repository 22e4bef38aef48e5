#include "harness/code/image.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// The section after `section`, or the first for NULL, that has this type.
static Elf_Scn *next_section(const Image *image, Elf_Scn *section, GElf_Word type,
                             GElf_Shdr *header)
{
    while ((section = elf_nextscn(image->elf, section)))
        if (gelf_getshdr(section, header) && header->sh_type == type)
            return section;
    return NULL;
}

static int compare_symbols(gconstpointer left, gconstpointer right)
{
    const ImageSymbol *a = left, *b = right;
    return a->address != b->address ? (a->address > b->address) - (a->address < b->address)
                                    : (a->size < b->size) - (a->size > b->size);
}

static void add_symbol(Image *image, const GElf_Sym *symbol, const char *name)
{
    int type = GELF_ST_TYPE(symbol->st_info);
    GElf_Shdr section;
    if (g_str_equal(name, "_GLOBAL_OFFSET_TABLE_"))
        image->got = symbol->st_value;
    if ((type != STT_FUNC && type != STT_GNU_IFUNC) || symbol->st_shndx == SHN_UNDEF ||
        !gelf_getshdr(elf_getscn(image->elf, symbol->st_shndx), &section))
        return;
    ImageSymbol function = {name, symbol->st_value, symbol->st_size,
                            GELF_ST_BIND(symbol->st_info) != STB_LOCAL};
    if (function.size == 0)
        function.size = section.sh_addr + section.sh_size - function.address;
    g_array_append_val(image->symbols, function);
}

static void read_symbols(Image *image, GElf_Word type)
{
    GElf_Shdr header;
    Elf_Data *data = elf_getdata(next_section(image, NULL, type, &header), NULL);
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(image->elf, header.sh_link, symbol.st_name);
        if (!name || !*name)
            continue;
        if (type == SHT_DYNSYM && symbol.st_shndx == SHN_UNDEF)
            g_ptr_array_add(image->imports, (char *)name);
        else if (type == SHT_SYMTAB || image->is_stripped)
            add_symbol(image, &symbol, name);
    }
}

// One without a size was given the rest of its section, and really ends at the next.
static void end_symbols_at_the_next(GArray *symbols)
{
    uint64_t next = UINT64_MAX;
    for (guint i = symbols->len; i-- > 0;) {
        ImageSymbol *symbol = &g_array_index(symbols, ImageSymbol, i);
        if (i + 1 < symbols->len && symbol[1].address != symbol->address)
            next = symbol[1].address;
        symbol->size = MIN(symbol->size, next - symbol->address);
    }
}

static void read_headers(Image *image)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(image->elf, i, &segment); i++) {
        image->has_interpreter |= segment.p_type == PT_INTERP;
        image->has_cfi_index |= segment.p_type == PT_GNU_EH_FRAME;
    }
    GElf_Shdr header;
    Elf_Data *data = elf_getdata(next_section(image, NULL, SHT_DYNAMIC, &header), NULL);
    GElf_Dyn entry;
    bool is_program = !data;
    for (int i = 0; gelf_getdyn(data, i, &entry); i++) {
        char *library = entry.d_tag == DT_NEEDED
                            ? elf_strptr(image->elf, header.sh_link, entry.d_un.d_val)
                            : NULL;
        if (library)
            g_ptr_array_add(image->needed, library);
        if (entry.d_tag == DT_PLTGOT)
            image->got = entry.d_un.d_ptr;
        is_program |= entry.d_tag == DT_FLAGS_1 && (entry.d_un.d_val & DF_1_PIE);
    }
    image->is_static = is_program && !image->has_interpreter;
    image->is_stripped = !next_section(image, NULL, SHT_SYMTAB, &header);
}

static void free_routine(gpointer data)
{
    g_array_unref(((Routine *)data)->instructions);
    g_free(data);
}

Image *image_open(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        error_system(error, "cannot read %s", path);
        return NULL;
    }
    elf_version(EV_CURRENT);
    Image *image = g_new(Image, 1);
    *image = (Image){
        .fd = fd,
        .elf = elf_begin(fd, ELF_C_READ_MMAP, NULL),
        .symbols = g_array_new(FALSE, FALSE, sizeof(ImageSymbol)),
        .imports = g_ptr_array_new(),
        .needed = g_ptr_array_new(),
        .routines = g_ptr_array_new_with_free_func(free_routine),
    };
    GElf_Ehdr header;
    if (!gelf_getehdr(image->elf, &header))
        return image;
    image->machine = header.e_machine;
    image->dwarf = dwarf_begin_elf(image->elf, DWARF_C_READ, NULL);
    read_headers(image);
    read_symbols(image, SHT_SYMTAB);
    read_symbols(image, SHT_DYNSYM);
    g_array_sort(image->symbols, compare_symbols);
    end_symbols_at_the_next(image->symbols);
    return image;
}

void image_close(Image *image)
{
    if (!image)
        return;
    g_ptr_array_unref(image->routines);
    g_ptr_array_unref(image->needed);
    g_ptr_array_unref(image->imports);
    g_array_unref(image->symbols);
    dwarf_end(image->dwarf);
    elf_end(image->elf);
    close(image->fd);
    g_free(image);
}

const uint8_t *image_code(const Image *image, uint64_t start, uint64_t end)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL;
         (section = next_section(image, section, SHT_PROGBITS, &header));) {
        if (!(header.sh_flags & SHF_EXECINSTR) || start < header.sh_addr || end < start)
            continue;
        const Elf_Data *data = elf_getdata(section, NULL);
        if (data && end - header.sh_addr <= data->d_size)
            return (const uint8_t *)data->d_buf + (start - header.sh_addr);
    }
    return NULL;
}

bool image_has_dynamic_string(const Image *image, const char *text)
{
    GElf_Shdr header;
    if (!next_section(image, NULL, SHT_DYNSYM, &header))
        return false;
    const Elf_Data *data = elf_getdata(elf_getscn(image->elf, header.sh_link), NULL);
    return data && data->d_buf && memmem(data->d_buf, data->d_size, text, strlen(text));
}

char *image_build_id(const Image *image)
{
    const void *bytes;
    ssize_t size = image->machine ? dwelf_elf_gnu_build_id(image->elf, &bytes) : 0;
    GString *hex = g_string_new(NULL);
    for (ssize_t i = 0; i < size; i++)
        g_string_append_printf(hex, "%02x", ((const uint8_t *)bytes)[i]);
    return g_string_free(hex, size <= 0);
}

static int compare_with_routine(const void *key, const void *element)
{
    uint64_t address = *(const uint64_t *)key;
    const Routine *routine = *(Routine *const *)element;
    return (address >= routine->end) - (address < routine->start);
}

Routine *image_routine_at(const Image *image, uint64_t address)
{
    if (image->routines->len == 0)
        return NULL;
    Routine **found = bsearch(&address, image->routines->pdata, image->routines->len, sizeof *found,
                              compare_with_routine);
    return found ? *found : NULL;
}

void image_note_pointer(const Image *image, uint64_t value)
{
    const Routine *routine = image_routine_at(image, value);
    if (routine && routine->function && routine->start == value)
        routine->function->traits |= CODE_POINTED_TO;
}

// The addend of a relocation is a word of its section too. All our processors are little-endian.
void image_note_data_pointers(const Image *image)
{
    size_t word_size = gelf_getclass(image->elf) == ELFCLASS32 ? 4 : 8;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(image->elf, section));) {
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_ALLOC) ||
            (header.sh_flags & SHF_EXECINSTR) || header.sh_type == SHT_DYNSYM)
            continue;
        const Elf_Data *data = elf_rawdata(section, NULL);
        for (size_t at = 0; data && data->d_buf && at + word_size <= data->d_size;
             at += word_size) {
            uint64_t word = 0;
            memcpy(&word, (const uint8_t *)data->d_buf + at, word_size);
            image_note_pointer(image, word);
        }
    }
}
