#include "harness/run/files/out_folder.h"

#include "harness/run/files/written_files.h"
#include "lib/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A run that has ended lists its files here. One that was killed leaves no list.
#define MARKER "cases/.flametest"

static const char *const our_names[] = {"results.json", "results.tap", "junit.xml",
                                        "report.html",  "cases",       NULL};

// Whoever ran us through sudo can do as root does anyway.
static bool is_trusted(uid_t owner)
{
    const char *sudoer = g_getenv("SUDO_UID");
    return owner == geteuid() || owner == 0 || (sudoer && owner == strtoul(sudoer, NULL, 10));
}

static bool check_links_on_the_way(const char *path, GError **error)
{
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && !is_trusted(status.st_uid))
        return error_input(error, "will not write through %s: it is another user's symbolic link",
                           path);
    g_autofree char *parent = g_path_get_dirname(path);
    return strcmp(parent, path) == 0 || check_links_on_the_way(parent, error);
}

static bool is_ours(const char *folder, const char *name, mode_t type)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return lstat(path, &status) == 0 && (status.st_mode & S_IFMT) == type &&
           status.st_uid == geteuid();
}

static bool is_ours_below(const char *folder, const char *below, const char *name)
{
    g_autofree char *path = g_build_filename(folder, below, NULL);
    return is_ours(path, name, S_IFREG);
}

static bool check_absent(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return lstat(path, &status) != 0 ||
           error_input(error,
                       "will not overwrite %s: no earlier run by this user wrote it; give "
                       "--out a new folder",
                       path);
}

static json_t *list_files(const char *folder)
{
    json_t *files = written_files_list(folder, our_names);
    json_object_del(files, MARKER);
    return files;
}

// A profiler may write what it likes in the folder of a case or of a recording.
static bool is_working_folder(const char *folder, const char *name)
{
    return g_pattern_match_simple("cases/system.*", name) ||
           g_pattern_match_simple("cases/agent.*", name) ||
           is_ours_below(folder, name, "command") || is_ours_below(folder, name, "workload.log");
}

static bool is_where_a_run_writes(const char *folder, const char *name)
{
    g_autofree char *parent = g_path_get_dirname(name);
    return !g_str_equal(parent, "cases") &&
           (g_str_equal(parent, ".") || is_working_folder(folder, parent) ||
            is_where_a_run_writes(folder, parent));
}

// Without what somebody else has put between the cases during the run.
static json_t *list_own_files(const char *folder)
{
    json_t *files = list_files(folder), *value;
    const char *name;
    void *next;
    json_object_foreach_safe(files, next, name, value) if (!is_where_a_run_writes(folder, name))
        json_object_del(files, name);
    return files;
}

static bool check_is_as_written(const char *folder, const json_t *written, GError **error)
{
    json_auto_t *now = list_files(folder);
    const char *stranger = written_files_find_stranger(now, written);
    return !stranger ||
           error_input(error,
                       "will not overwrite %s/%s: it was not written by the last "
                       "run, or has changed since; move it, or give --out a new folder",
                       folder, stranger);
}

static bool remove_earlier_run(const char *folder, const json_t *written, GError **error)
{
    if (!check_is_as_written(folder, written, error))
        return false;
    for (const char *const *name = our_names; *name; name++) {
        g_auto(GStrv) paths = files_glob(folder, g_str_equal(*name, "cases") ? "cases/*" : *name);
        for (char **path = paths; *path; path++)
            if (!files_remove_tree(*path, error))
                return false;
    }
    return true;
}

static bool make_cases_folder(const char *folder, GError **error)
{
    for (const char *const *name = our_names; *name; name++)
        if (!check_absent(folder, *name, error))
            return false;
    g_autofree char *cases = g_build_filename(folder, "cases", NULL);
    return mkdir(cases, 0755) == 0 || error_system(error, "cannot make %s", cases);
}

// With no list, nothing tells the run's files from the user's.
static bool set_earlier_run_aside(const char *folder, GError **error)
{
    g_autofree char *aside = g_build_filename(folder, "earlier-XXXXXX", NULL);
    if (!g_mkdtemp_full(aside, 0755))
        return error_system(error, "cannot make a folder in %s", folder);
    // The marker goes last, with `cases`, so that another run can finish this.
    for (const char *const *name = our_names; *name; name++) {
        g_autofree char *from = g_build_filename(folder, *name, NULL);
        g_autofree char *to = g_build_filename(aside, *name, NULL);
        if (rename(from, to) != 0 && errno != ENOENT)
            return error_system(error, "cannot move %s to %s", from, aside);
    }
    g_printerr("flametest: the last run left no list of its files, so they are kept in %s\n",
               aside);
    return make_cases_folder(folder, error);
}

static bool clear_earlier_run(const char *folder, GError **error)
{
    g_autofree char *marker = g_build_filename(folder, MARKER, NULL);
    json_auto_t *written = json_load_file(marker, 0, NULL);
    if (written)
        return remove_earlier_run(folder, written, error);
    json_auto_t *files = list_files(folder);
    return json_object_size(files) == 0 || set_earlier_run_aside(folder, error);
}

static bool write_marker(const char *folder, const char *text, GError **error)
{
    g_autofree char *marker = g_build_filename(folder, MARKER, NULL);
    return files_replace(marker, text, strlen(text), error);
}

static bool lock(OutFolder *folder, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!check_links_on_the_way(absolute, error))
        return false;
    if (g_mkdir_with_parents(absolute, 0777) != 0 || !(folder->path = realpath(absolute, NULL)))
        return error_system(error, "cannot make the folder %s", path);

    struct stat status;
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0 || fstat(folder->lock, &status) != 0)
        return error_system(error, "cannot open %s", path);
    if (!is_trusted(status.st_uid))
        return error_input(error,
                           "will not write into %s: it belongs to another user; give --out "
                           "a new folder",
                           path);
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return error_input(error, "another run is writing to %s", path);
    return true;
}

OutFolder *out_folder_lock(const char *path, GError **error)
{
    g_autoptr(OutFolder) folder = g_new0(OutFolder, 1);
    folder->lock = -1;
    return lock(folder, path, error) ? g_steal_pointer(&folder) : NULL;
}

OutFolder *out_folder_claim(const char *path, GError **error)
{
    g_autoptr(OutFolder) folder = out_folder_lock(path, error);
    if (!folder)
        return NULL;
    bool ran_here =
        is_ours(folder->path, "cases", S_IFDIR) && is_ours(folder->path, MARKER, S_IFREG);
    folder->holds_run = (ran_here ? clear_earlier_run : make_cases_folder)(folder->path, error) &&
                        write_marker(folder->path, "", error);
    return folder->holds_run ? g_steal_pointer(&folder) : NULL;
}

void out_folder_free(OutFolder *folder)
{
    if (!folder)
        return;
    if (folder->holds_run) {
        json_auto_t *files = list_own_files(folder->path);
        g_autofree char *text = json_dumps(files, JSON_INDENT(1) | JSON_SORT_KEYS);
        write_marker(folder->path, text, NULL);
    }
    if (folder->lock >= 0)
        close(folder->lock);
    g_free(folder->path);
    g_free(folder);
}
