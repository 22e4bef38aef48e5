#include "harness/formats/binaries.h"

#include "lib/file_hash.h"
#include "lib/symbols/elf_image.h"

#include <gelf.h>
#include <glob.h>
#include <string.h>

typedef struct {
    Binary binary;
    ElfImage *image;
    char *file_hash;
} File;

struct Binaries {
    const char *const *paths;
    glob_t system_folders;
    GHashTable *files;   // by path; NULL for one that is no ELF file
    GHashTable *modules; // the File of each, or NULL
};

static void file_free(void *data)
{
    File *file = data;
    if (!file)
        return;
    symbols_free(file->binary.symbols);
    dwarf_cfi_end(file->binary.unwind_tables);
    elf_image_free(file->image);
    g_free(file->file_hash);
    g_free(file);
}

Binaries *binaries_new(const char *const *paths)
{
    elf_version(EV_CURRENT);
    Binaries *binaries = g_new0(Binaries, 1);
    binaries->paths = paths;
    binaries->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, file_free);
    binaries->modules = g_hash_table_new(NULL, NULL);
    return binaries;
}

void binaries_free(Binaries *binaries)
{
    if (!binaries)
        return;
    globfree(&binaries->system_folders);
    g_hash_table_unref(binaries->modules);
    g_hash_table_unref(binaries->files);
    g_free(binaries);
}

static uint64_t first_loaded_address(Elf *elf)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD)
            return segment.p_vaddr;
    return 0;
}

static File *open_file(Binaries *binaries, const char *path)
{
    File *file = NULL;
    if (g_hash_table_lookup_extended(binaries->files, path, NULL, (gpointer *)&file))
        return file;
    ElfImage *image = elf_image_open(path);
    if (image) {
        file = g_new0(File, 1);
        file->image = image;
        file->binary.symbols = symbols_new(image->elf, path, NULL);
        file->binary.first_address = first_loaded_address(image->elf);
        file->binary.unwind_tables = dwarf_getcfi_elf(image->elf);
        file->file_hash = file_hash_of_elf(image->elf);
    }
    g_hash_table_insert(binaries->files, g_strdup(path), file);
    return file;
}

static File *try_path(Binaries *binaries, const char *path, const char *build_id)
{
    File *file = open_file(binaries, path);
    if (!file || !build_id)
        return file;
    const char *own = symbols_build_id(file->binary.symbols);
    bool is_same = (own && g_ascii_strcasecmp(own, build_id) == 0) ||
                   g_ascii_strcasecmp(file->file_hash, build_id) == 0;
    return is_same ? file : NULL;
}

static File *search_given_paths(Binaries *binaries, const char *name, const char *build_id)
{
    File *found = NULL;
    for (const char *const *path = binaries->paths; path && *path; path++) {
        g_autofree char *own_name = g_path_get_basename(*path);
        File *file =
            build_id || strcmp(own_name, name) == 0 ? try_path(binaries, *path, build_id) : NULL;
        if (file && build_id)
            return file;
        // With only a name to go by, two files of that name are as bad as none.
        if (file && found && file != found)
            return NULL;
        found = file ? file : found;
    }
    return found;
}

// Agents give base names only.
static File *search_system(Binaries *binaries, const char *name, const char *build_id)
{
    if (binaries->system_folders.gl_pathc == 0)
        glob("{/usr/local,/usr,}/{lib/*-linux-*,lib,lib32,lib64,bin,sbin}",
             GLOB_BRACE | GLOB_ONLYDIR, NULL, &binaries->system_folders);
    File *file = NULL;
    for (size_t i = 0; i < binaries->system_folders.gl_pathc && !file; i++) {
        g_autofree char *path = g_build_filename(binaries->system_folders.gl_pathv[i], name, NULL);
        file = try_path(binaries, path, build_id);
    }
    return file;
}

// A path that ends in " (deleted)" leads nowhere, so such a file is found by its build id or not
// at all: whatever has its name now is another file.
static File *search(Binaries *binaries, const Module *module)
{
    g_autofree char *name = g_path_get_basename(module->path);
    File *file = module->path[0] == '/' ? try_path(binaries, module->path, module->build_id) : NULL;
    if (!file)
        file = search_given_paths(binaries, name, module->build_id);
    return file || !module->build_id ? file : search_system(binaries, name, module->build_id);
}

const Binary *binaries_find(Binaries *binaries, const Module *module)
{
    File *file = NULL;
    if (!g_hash_table_lookup_extended(binaries->modules, module, NULL, (gpointer *)&file)) {
        file = search(binaries, module);
        g_hash_table_insert(binaries->modules, (gpointer)module, file);
    }
    return file ? &file->binary : NULL;
}
