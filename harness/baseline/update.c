// Rewriting a baseline's file, without losing what others have written to it during the run.
#include "harness/baseline/learn.h"
#include "lib/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

// The file itself is replaced, so it is its folder that shards take turns on.
static int lock_folder(const char *path, GError **error)
{
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(target ? target : path);
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX) == 0)
        return fd;
    error_system(error, "cannot write %s", path);
    if (fd >= 0)
        close(fd);
    return -1;
}

static bool read_again(Baseline *baseline, GError **error)
{
    if (access(baseline->path, F_OK) != 0 && errno == ENOENT)
        return true;
    Content *now = baseline_read(baseline, error);
    if (!now) {
        g_prefix_error(error, "the baseline changed during the run, and is left as it is: ");
        return false;
    }
    content_free(baseline->content);
    baseline->content = now;
    return true;
}

static char *rewrite(Baseline *baseline, const BaselineLesson *lesson, GError **error)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    learn_from(baseline, lesson, changes);
    g_autoptr(GString) text = content_render(baseline->content);
    if (!files_replace(baseline->path, text->str, text->len, error))
        return NULL;
    GString *report = g_string_new(NULL);
    g_string_printf(report, "Wrote %s, with %u change%s%s", baseline->path, changes->len,
                    changes->len == 1 ? "" : "s", changes->len ? ":" : ".");
    for (guint i = 0; i < changes->len; i++)
        g_string_append_printf(report, "\n  %s", (const char *)changes->pdata[i]);
    return g_string_free(report, FALSE);
}

char *baseline_update(Baseline *baseline, const BaselineLesson *lesson, GError **error)
{
    int lock = lock_folder(baseline->path, error);
    if (lock < 0)
        return NULL;
    char *report = read_again(baseline, error) ? rewrite(baseline, lesson, error) : NULL;
    close(lock);
    return report;
}
