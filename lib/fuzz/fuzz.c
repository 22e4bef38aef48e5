#include "lib/fuzz/fuzz.h"

#include "lib/files.h"

#include <stdlib.h>

static char *folder;

static void remove_folder(void)
{
    files_remove_tree(folder, NULL);
}

char *fuzz_file(const char *name, const uint8_t *data, size_t size)
{
    if (!folder) {
        folder = g_dir_make_tmp("fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    char *path = g_build_filename(folder, name, NULL);
    if (!folder || !g_file_set_contents_full(path, (const char *)data, size,
                                             G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        g_error("cannot write %s", path);
    return path;
}

void fuzz_check_outcome(const void *result, const GError *error)
{
    if (!result == !error)
        g_error("%s", result ? "a result came with an error" : "a failure came with no error");
}
