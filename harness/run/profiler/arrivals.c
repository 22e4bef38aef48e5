#include "harness/run/profiler/arrivals.h"

#include "harness/run/profiler/profiler_output.h"
#include "lib/files.h"
#include "lib/input/encoding.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// So much of what has been read is compared again, to tell a file that grew from another one.
enum {
    OVERLAP_BYTES = 4096
};

// How far one file has been dealt with.
typedef struct {
    off_t copied, seen; // what lies between these could not be read yet
    GError *unreadable; // why not
    bool has_copy;
    GByteArray *overlap; // the last bytes before `copied`
    struct timespec changed;
} Place;

static void place_free(gpointer place)
{
    g_clear_error(&((Place *)place)->unreadable);
    g_byte_array_unref(((Place *)place)->overlap);
    g_free(place);
}

struct Arrivals {
    const Adapter *adapter;
    const PlaceholderValues *values;
    GHashTable *places; // from a path to its Place
    GError *rotation;
};

Arrivals *arrivals_new(const Adapter *adapter, const PlaceholderValues *values)
{
    Arrivals *arrivals = g_new(Arrivals, 1);
    *arrivals =
        (Arrivals){adapter, values,
                   .places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, place_free)};
    return arrivals;
}

void arrivals_free(Arrivals *arrivals)
{
    if (!arrivals)
        return;
    g_hash_table_unref(arrivals->places);
    g_clear_error(&arrivals->rotation);
    g_free(arrivals);
}

static Place *place_in(Arrivals *arrivals, const char *path)
{
    Place *place = g_hash_table_lookup(arrivals->places, path);
    if (!place) {
        place = g_new0(Place, 1);
        place->overlap = g_byte_array_new();
        g_hash_table_insert(arrivals->places, g_strdup(path), place);
    }
    return place;
}

// What was written between our last look and the rotation is gone, or comes again under a new name.
static void note_rotation(Arrivals *arrivals, const char *path, const char *how)
{
    if (!arrivals->rotation)
        error_input(&arrivals->rotation,
                    "it rotated its profile: %s %s, so samples may be lost or come twice. A "
                    "profiler that `streams` only appends, or adds files; turn its rotation off",
                    path, how);
}

static void look_for_missing_files(Arrivals *arrivals, GStrv paths)
{
    GHashTableIter entries;
    gpointer path, place;
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *paths; paths++)
        g_hash_table_add(found, *paths);
    for (g_hash_table_iter_init(&entries, arrivals->places);
         g_hash_table_iter_next(&entries, &path, &place);)
        if (((Place *)place)->copied > 0 && !g_hash_table_contains(found, path))
            note_rotation(arrivals, path, "was moved or deleted");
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
    return is_written;
}

static void move_past(Place *place, Bytes part)
{
    place->copied += (off_t)part.size;
    size_t kept = MIN(part.size, OVERLAP_BYTES);
    GByteArray *overlap = g_byte_array_append(place->overlap, part.data + part.size - kept, kept);
    if (overlap->len > OVERLAP_BYTES)
        g_byte_array_remove_range(overlap, 0, overlap->len - OVERLAP_BYTES);
}

static bool is_unchanged(const Place *place, const struct stat *file)
{
    return file->st_size == place->seen && file->st_ctim.tv_sec == place->changed.tv_sec &&
           file->st_ctim.tv_nsec == place->changed.tv_nsec;
}

// Nothing is read twice: on a slow machine, a profile can grow faster than it can be read again.
static Profile *read_new_part(Arrivals *arrivals, Place *place, const char *path, const char *copy)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || is_unchanged(place, &file))
        return NULL;
    GError **error = &place->unreadable;
    g_clear_error(error);
    place->seen = file.st_size;
    place->changed = file.st_ctim;
    size_t known = place->overlap->len, size = known + MAX(file.st_size - place->copied, 0);
    g_autofree uint8_t *data = g_try_malloc(size + 1);
    int fd = data ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t got = fd < 0 ? -1 : pread(fd, data, size, place->copied - (off_t)known);
    if (got < 0)
        error_system(error, "cannot read %s", path);
    if (fd >= 0)
        close(fd);
    if (got < 0)
        return NULL;
    if ((size_t)got < known || (known && memcmp(data, place->overlap->data, known) != 0)) {
        note_rotation(arrivals, path, "was truncated or replaced");
        return NULL;
    }
    Bytes part = {data + known, size_of_whole_records(data + known, got - known)};
    g_autoptr(Profile) profile =
        part.size ? profiler_output_read_part(arrivals->adapter, path, part, error) : NULL;
    if (!profile || !add_to_copy(place, copy, part, error))
        return NULL;
    move_past(place, part);
    return g_steal_pointer(&profile);
}

Profile *arrivals_look(Arrivals *arrivals, const PlaceholderValues *copy, GError **error)
{
    const char *folder = arrivals->values->text[PLACEHOLDER_DIR];
    g_auto(GStrv) paths = profiler_output_find(arrivals->adapter, arrivals->values);
    look_for_missing_files(arrivals, paths);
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

const GError *arrivals_rotation(const Arrivals *arrivals)
{
    return arrivals->rotation;
}

void arrivals_take(Arrivals *arrivals)
{
    GHashTableIter entries;
    gpointer place;
    for (g_hash_table_iter_init(&entries, arrivals->places);
         g_hash_table_iter_next(&entries, NULL, &place);)
        ((Place *)place)->has_copy = false;
}
