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
    off_t copied, seen; // what lies between these could not be read yet
    bool has_copy;
    GError *unreadable; // why not
} Place;

static void place_free(gpointer place)
{
    g_clear_error(&((Place *)place)->unreadable);
    g_free(place);
}

struct Arrivals {
    const Adapter *adapter;
    const PlaceholderValues *values;
    GHashTable *places; // from a path to its Place
};

Arrivals *arrivals_new(const Adapter *adapter, const PlaceholderValues *values)
{
    Arrivals *arrivals = g_new(Arrivals, 1);
    *arrivals = (Arrivals){adapter, values,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, place_free)};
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

// Half a line of text may read as a whole one, with the wrong count, and so may half a stack in a
// format that parts them by empty lines.
static size_t size_of_whole_records(const uint8_t *data, size_t size)
{
    if (encoding_may_be_binary((Bytes){data, size}))
        return size;
    const char *text = (const char *)data, *gap = g_strrstr_len(text, (gssize)size, "\n\n");
    const char *last = gap ? gap + 1 : memrchr(text, '\n', size);
    return last ? (size_t)(last + 1 - text) : 0;
}

static bool add_to_copy(Place *place, const char *copy, Bytes part, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(copy);
    g_mkdir_with_parents(folder, 0777);
    int fd = open(
        copy, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC | (place->has_copy ? O_APPEND : O_TRUNC),
        0666);
    bool is_written = (fd >= 0 && files_write_all(fd, part.data, part.size)) ||
                      error_system(error, "cannot write %s", copy);
    if (fd >= 0)
        close(fd);
    place->has_copy = true;
    place->copied += is_written ? (off_t)part.size : 0;
    return is_written;
}

// Nothing is read twice: on a slow machine, a profile can grow faster than it can be read again.
static Profile *read_new_part(Arrivals *arrivals, Place *place, const char *path, const char *copy)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == place->seen)
        return NULL;
    GError **error = &place->unreadable;
    g_clear_error(error);
    if (file.st_size < place->seen) {
        error_input(error, "%s has shrunk, but a profiler that `streams` only appends", path);
        return NULL;
    }
    place->seen = file.st_size;
    g_autofree uint8_t *data = g_try_malloc(file.st_size - place->copied);
    int fd = data ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0) {
        error_system(error, "cannot read %s", path);
        return NULL;
    }
    ssize_t got = pread(fd, data, file.st_size - place->copied, place->copied);
    close(fd);
    Bytes part = {data, got > 0 ? size_of_whole_records(data, got) : 0};
    g_autoptr(Profile) profile =
        part.size ? profiler_output_read_part(arrivals->adapter, path, part, error) : NULL;
    return profile && add_to_copy(place, copy, part, error) ? g_steal_pointer(&profile) : NULL;
}

Profile *arrivals_look(Arrivals *arrivals, const PlaceholderValues *copy, GError **error)
{
    const char *folder = arrivals->values->text[PLACEHOLDER_DIR];
    g_auto(GStrv) paths = profiler_output_find(arrivals->adapter, arrivals->values);
    Profile *sum = NULL;
    for (char **path = paths; *path; path++) {
        GError **first_error = *error ? NULL : error;
        if (!g_str_has_prefix(*path, folder)) {
            error_input(first_error, "%s is not under {dir}, as `streams` needs", *path);
            continue;
        }
        g_autofree char *copy_path =
            g_build_filename(copy->text[PLACEHOLDER_DIR], *path + strlen(folder), NULL);
        Place *place = place_in(arrivals, *path);
        g_autoptr(Profile) profile = read_new_part(arrivals, place, *path, copy_path);
        if (place->unreadable)
            g_propagate_error(first_error, g_error_copy(place->unreadable));
        if (profile && sum)
            profile_merge(sum, profile);
        else if (profile)
            sum = g_steal_pointer(&profile);
    }
    return sum;
}

void arrivals_take(Arrivals *arrivals)
{
    GHashTableIter entries;
    gpointer place;
    for (g_hash_table_iter_init(&entries, arrivals->places);
         g_hash_table_iter_next(&entries, NULL, &place);)
        ((Place *)place)->has_copy = false;
}
