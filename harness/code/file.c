// What identifies a file of the workload, and where its code lies.
#include "harness/code/file.h"

#include "lib/file_hash.h"

#include <stdlib.h>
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

CodeFile *file_of_image(const Image *image, const char *path)
{
    CodeFile *file = code_file_new();
    g_autofree char *real_path = realpath(path, NULL);
    file->path = g_strdup(real_path ? real_path : path);
    file->build_id = image_build_id(image);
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
