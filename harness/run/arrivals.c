#include "harness/run/arrivals.h"

#include "harness/run/profiler_output.h"
#include "lib/files.h"
#include "lib/input/encoding.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// How far one file has been dealt with.
typedef struct {
    off_t taken, copied;
} Place;

struct Arrivals {
    const Adapter *adapter;
    const PlaceholderValues *values;
    GHashTable *places; // from a path to its Place
};

Arrivals *arrivals_new(const Adapter *adapter, const PlaceholderValues *values)
{
    Arrivals *arrivals = g_new(Arrivals, 1);
    *arrivals =
        (Arrivals){adapter, values, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return arrivals;
}

void arrivals_free(Arrivals *arrivals)
{
    if (!arrivals)
        return;
    g_hash_table_unref(arrivals->places);
    g_free(arrivals);
}

static Place *place_in(Arrivals *arrivals, const char *path)
{
    if (!g_hash_table_contains(arrivals->places, path))
        g_hash_table_insert(arrivals->places, g_strdup(path), g_new0(Place, 1));
    return g_hash_table_lookup(arrivals->places, path);
}

// Half a line of text may read as a whole one, with the wrong count.
static size_t size_without_half_line(const uint8_t *data, size_t size)
{
    if (encoding_may_be_binary((Bytes){data, size}))
        return size;
    const uint8_t *last = memrchr(data, '\n', size);
    return last ? (size_t)(last + 1 - data) : 0;
}

static bool copy_new_part(const char *path, Place *place, const char *copy, GError **error)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == place->copied)
        return true;
    if (file.st_size < place->copied)
        return error_input(error, "%s has shrunk, but a profiler that `streams` only appends",
                           path);
    g_autofree uint8_t *data = g_try_malloc(file.st_size - place->taken);
    int fd = data ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return error_system(error, "cannot read %s", path);
    ssize_t got = pread(fd, data, file.st_size - place->taken, place->taken);
    close(fd);
    size_t size = got > 0 ? size_without_half_line(data, got) : 0;
    if (place->taken + (off_t)size <= place->copied)
        return true;
    g_autofree char *folder = g_path_get_dirname(copy);
    g_mkdir_with_parents(folder, 0777);
    place->copied = place->taken + (off_t)size;
    return files_replace(copy, data, size, error);
}

Profile *arrivals_look(Arrivals *arrivals, const PlaceholderValues *copy, GError **error)
{
    const char *folder = arrivals->values->text[PLACEHOLDER_DIR];
    g_auto(GStrv) paths = profiler_output_find(arrivals->adapter, arrivals->values);
    bool has_grown = false;
    for (char **path = paths; *path; path++) {
        if (!g_str_has_prefix(*path, folder)) {
            error_input(error, "%s is not under {dir}, as `streams` needs", *path);
            return NULL;
        }
        Place *place = place_in(arrivals, *path);
        off_t before = place->copied;
        g_autofree char *copy_path =
            g_build_filename(copy->text[PLACEHOLDER_DIR], *path + strlen(folder), NULL);
        if (!copy_new_part(*path, place, copy_path, error))
            return NULL;
        has_grown |= place->copied > before;
    }
    return has_grown ? profiler_output_read(arrivals->adapter, copy, NULL, error) : NULL;
}

void arrivals_take(Arrivals *arrivals)
{
    GHashTableIter entries;
    gpointer place;
    for (g_hash_table_iter_init(&entries, arrivals->places);
         g_hash_table_iter_next(&entries, NULL, &place);)
        ((Place *)place)->taken = ((Place *)place)->copied;
}
