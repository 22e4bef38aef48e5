// What identifies a file of the workload, and where its code lies.
#include "harness/code/file.h"

#include "lib/file_hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void read_segments(CodeFile *file, Elf *elf)
{
    bool is_first = true;
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(elf, i, &header); i++) {
        if (header.p_type != PT_LOAD)
            continue;
        if (is_first)
            file->first_address = header.p_vaddr;
        is_first = false;
        CodeSegment segment = {header.p_vaddr, header.p_filesz, header.p_offset};
        if (header.p_flags & PF_X)
            g_array_append_val(file->segments, segment);
    }
}

static char *read_go_id(Elf *elf)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        GElf_Nhdr note;
        size_t owner, value;
        Elf_Data *data = gelf_getshdr(section, &header) && header.sh_type == SHT_NOTE
                             ? elf_getdata(section, NULL)
                             : NULL;
        if (!data || !gelf_getnote(data, 0, &note, &owner, &value) || note.n_namesz < sizeof "Go" ||
            memcmp((const char *)data->d_buf + owner, "Go", sizeof "Go") != 0)
            continue;
        GString *hex = g_string_new(NULL);
        for (size_t i = 0; i < note.n_descsz; i++)
            g_string_append_printf(hex, "%02x", ((const uint8_t *)data->d_buf)[value + i]);
        return g_string_free(hex, FALSE);
    }
    return NULL;
}

CodeFile *file_of_image(const Image *image, const char *path)
{
    CodeFile *file = code_file_new();
    g_autofree char *real_path = realpath(path, NULL);
    file->path = g_strdup(real_path ? real_path : path);
    file->build_id = image_build_id(image);
    file->go_id = read_go_id(image->elf);
    file->hash = file_hash_of_elf(image->elf);
    struct stat status;
    if (fstat(image->fd, &status) == 0)
        file->mtime_ns = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
    read_segments(file, image->elf);
    for (guint i = 0; !image->is_stripped && i < image->symbols->len; i++) {
        const ImageSymbol *symbol = &g_array_index(image->symbols, ImageSymbol, i);
        code_file_add_function(file, symbol->name, symbol->address, symbol->size);
    }
    return file;
}
