#include "harness/run/blame.h"

#include <sys/statvfs.h>

// A profiler that is a library, or one that execs the workload, shares its process and its fate.
static bool shares_process(const Recording *recording, const Target *target)
{
    return recording->profiler && recording->profiler->child &&
           recording->profiler->child->pid == target->pid;
}

// How the workload came to a bad end, as in "the workload ..."; NULL if it did not.
static char *describe_bad_end(const Recording *recording, const Target *target, bool has_truth)
{
    if (target->hang)
        return g_strdup_printf("hung: %s", target->hang);
    if (target->stage != TARGET_GONE)
        return NULL;
    if (target->child)
        return has_truth && child_succeeded(target->child) ? NULL
                                                           : child_describe_end(target->child);
    if (has_truth && target->last_stage == TARGET_EXITING)
        return NULL;
    const Child *launcher = recording->profiler->child;
    if (!launcher->end.ended)
        return g_strdup("died before its end");
    g_autofree char *end = child_describe_end(launcher);
    return shares_process(recording, target)
               ? g_strdup_printf("%s before its end", end)
               : g_strdup_printf("died before its end, and the profiler %s", end);
}

static bool disk_is_full(const char *folder)
{
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0;
}

// Whether the profiler had no chance to touch it.
static bool ended_before_profiler(const Target *target)
{
    return target->child && target->stage == TARGET_GONE && target->last_stage == TARGET_STARTING;
}

static char *describe_broken_start(const Target *target, const char *bad_end)
{
    child_read_rest(target->child);
    g_autofree char *lines = child_last_lines(target->child);
    return g_strdup_printf("the workload %s before any profiler ran%s%s", bad_end,
                           *lines ? ":\n" : "", lines);
}

Blame blame_assign(const Recording *recording, const Target *target)
{
    g_autoptr(GError) truth_error = NULL;
    Blame blame = {.truth = target_read_truth(target, &truth_error)};
    // The workload's own account comes first, because a launcher passes its exit code on.
    if (blame.truth && blame.truth->status != TRUTH_OK)
        return blame;

    g_autofree char *bad_end = describe_bad_end(recording, target, blame.truth != NULL);
    if (recording->setup_error) {
        blame.broken = g_strdup(recording->setup_error);
    } else if (disk_is_full(target->folder) || disk_is_full(recording->temp)) {
        blame.broken =
            g_strdup_printf("the disk that holds %s is full",
                            disk_is_full(recording->temp) ? recording->temp : target->folder);
    } else if (ended_before_profiler(target)) {
        blame.broken = describe_broken_start(target, bad_end);
    } else if (truth_error && !bad_end) {
        blame.broken = g_strdup(truth_error->message);
    } else {
        if (bad_end)
            blame.workload_fault = g_strconcat("the workload ", bad_end, NULL);
        bool follows_from_workload =
            bad_end && recording->mode == MODE_LAUNCH && !recording->profiler_ended_first;
        if (recording->profiler_fault && !follows_from_workload)
            blame.profiler_fault = g_strconcat("the profiler ", recording->profiler_fault, NULL);
    }
    return blame;
}

void blame_clear(Blame *blame)
{
    truth_free(blame->truth);
    g_free(blame->broken);
    g_free(blame->workload_fault);
    g_free(blame->profiler_fault);
}
