#include "harness/run/files/written_files.h"

#include <stdint.h>
#include <sys/stat.h>

// A larger file is known by its size alone. Times would not survive a copy of the folder.
enum {
    MOST_BYTES_TO_SUM = 1 << 16
};

static char *describe(const char *path, const struct stat *status)
{
    g_autofree char *data = NULL;
    gsize size;
    if (S_ISREG(status->st_mode) && status->st_size <= MOST_BYTES_TO_SUM &&
        g_file_get_contents(path, &data, &size, NULL))
        return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)data, size);
    return g_strdup_printf("%jd bytes", (intmax_t)status->st_size);
}

static void add(json_t *list, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (!S_ISDIR(status.st_mode)) {
        g_autofree char *key = g_utf8_make_valid(name, -1), *text = describe(path, &status);
        json_object_set_new(list, key, json_string(text));
        return;
    }
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *below = g_build_filename(name, entry, NULL);
        add(list, folder, below);
    }
}

json_t *written_files_list(const char *folder, const char *const *names)
{
    json_t *list = json_object();
    for (; *names; names++)
        add(list, folder, *names);
    return list;
}

const char *written_files_find_stranger(json_t *now, const json_t *written)
{
    for (void *at = json_object_iter(now); at; at = json_object_iter_next(now, at)) {
        const char *path = json_object_iter_key(at);
        if (!json_equal(json_object_iter_value(at), json_object_get(written, path)))
            return path;
    }
    return NULL;
}
