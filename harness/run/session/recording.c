#include "harness/run/session/recording.h"

#include "harness/judge/blame.h"
#include "harness/judge/cost_rules.h"
#include "harness/run/process/confinement.h"
#include "harness/run/process/file_limit.h"
#include "harness/run/profiler/profiler_output.h"
#include "harness/run/session/solo.h"
#include "lib/files.h"

#include <signal.h>
#include <sys/statvfs.h>

Mishap mishap_of_error(MishapKind kind, const GError *error)
{
    if (error->code == ERROR_LIMIT)
        return (Mishap){MISHAP_HARNESS_ERROR,
                        .detail = g_strconcat("the profiler is not judged, because of a limit of "
                                              "flametest: ",
                                              error->message, NULL)};
    return (Mishap){kind, .detail = g_strdup(error->message)};
}

bool recording_open(Recording *recording, GError **error)
{
    recording->temp = g_build_filename(recording->run->temp, recording->name, NULL);
    recording->targets = targets_new(recording->supervisor);
    recording->notes = g_string_new(NULL);
    recording->binaries = g_strv_builder_new();
    recording->solos = g_ptr_array_new_with_free_func((GDestroyNotify)target_free);
    recording->alone = g_array_new(FALSE, FALSE, sizeof(Holdings));
    if (g_mkdir_with_parents(recording->folder, 0777) != 0)
        return error_system(error, "cannot make %s", recording->folder);
    return g_mkdir_with_parents(recording->temp, 0777) == 0 ||
           error_system(error, "cannot make %s", recording->temp);
}

void recording_set_mishap(Recording *recording, Mishap mishap)
{
    g_free(recording->mishap.detail);
    g_free(recording->mishap.hang);
    recording->mishap = mishap;
}

void recording_clear(Recording *recording)
{
    meter_free(recording->meter);
    targets_free(recording->targets);
    g_ptr_array_unref(recording->solos);
    g_array_unref(recording->alone);
    g_string_free(recording->notes, TRUE);
    g_strv_builder_unref(recording->binaries);
    recording_set_mishap(recording, (Mishap){0});
    profile_free(recording->profile);
    counters_free(recording->counters);
    files_remove_tree(recording->temp, NULL);
    g_free(recording->temp);
}

bool recording_add_workload(Recording *recording, const Task *task, unsigned cpu_ms,
                            const char *folder, GError **error)
{
    Target *target = target_new(recording->supervisor, task, recording->settings, cpu_ms, folder,
                                recording->temp, error);
    if (!target)
        return false;
    targets_add(recording->targets, target);
    g_ptr_array_add(recording->solos, NULL);
    g_array_append_vals(recording->alone, &NO_HOLDINGS, 1);
    case_add_binaries(task->entry, recording->binaries);
    return true;
}

static void note_output(Recording *recording, const Child *child)
{
    if (child_flood_bytes(child) > 0) {
        g_autofree char *size = g_format_size(child_flood_bytes(child));
        g_string_append_printf(recording->notes,
                               "The profiler flooded its output with %s; its log is cut. ", size);
    }
    g_autoptr(GError) error = NULL;
    if (!child_output_was_saved(child, "the profiler", &error) &&
        recording->mishap.kind != MISHAP_HARNESS_ERROR)
        recording_set_mishap(recording, mishap_of_error(MISHAP_HARNESS_ERROR, error));
}

unsigned recording_kill_profiler(Recording *recording)
{
    profiler_abandon(recording->profiler);
    if (profiler_child(recording->profiler))
        note_output(recording, profiler_child(recording->profiler));
    return supervisor_end_all(recording->supervisor);
}

static bool needs_solo_run(const Recording *recording, unsigned index)
{
    const RunSettings *settings = recording->settings;
    Evidence evidence = recording_evidence(recording, index);
    return blame_needs_solo_run(&evidence.events, evidence.truth) ||
           (recording->mishap.kind == MISHAP_NONE &&
            cost_needs_solo_run(&evidence.usage, settings->adapter->budgets,
                                settings->timeout_factor));
}

bool recording_needs_solo_run(const Recording *recording)
{
    for (guint i = 0; i < recording->solos->len; i++)
        if (needs_solo_run(recording, i))
            return true;
    return false;
}

void recording_run_workloads_alone(Recording *recording)
{
    for (guint i = 0; i < recording->solos->len; i++)
        if (!supervisor_interruption(recording->supervisor) && needs_solo_run(recording, i))
            recording->solos->pdata[i] =
                solo_run(recording->supervisor, targets_get(recording->targets, i), recording->temp,
                         &g_array_index(recording->alone, Holdings, i));
}

// A profiler that meets the limit on files dies of it, gives up, or leaves a profile cut short.
static void note_file_limit(Recording *recording)
{
    const Child *child = profiler_child(recording->profiler);
    g_autoptr(GError) error = NULL;
    if (file_limit_check(recording->folder, &error) && file_limit_check(recording->temp, &error) &&
        child && child_died_of(child, SIGXFSZ))
        file_limit_reached("a file that it wrote", &error);
    if (error)
        recording_set_mishap(recording, mishap_of_error(MISHAP_HARNESS_ERROR, error));
}

static void remove_all_but_log(const char *folder)
{
    g_auto(GStrv) paths = files_glob(folder, "*");
    g_auto(GStrv) hidden = files_glob(folder, ".[!.]*");
    char **lists[] = {paths, hidden};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (char **path = lists[i]; *path; path++)
            if (!g_str_has_suffix(*path, "/profiler.log"))
                files_remove_tree(*path, NULL);
}

// The files hold the stacks of other people's processes, and --out is often published. A profiler
// that still runs would write more.
static void discard_output(Recording *recording)
{
    g_clear_pointer(&recording->profile, profile_free);
    if (profiler_is_followed(recording->profiler))
        recording_kill_profiler(recording);
    if (recording->mode != MODE_SYSTEM)
        return;
    remove_all_but_log(recording->folder);
    remove_all_but_log(profiler_values(recording->profiler)->text[PLACEHOLDER_DIR]);
}

void recording_read_output(Recording *recording)
{
    note_file_limit(recording);
    if (recording->mishap.kind != MISHAP_NONE)
        return;
    const RunSettings *settings = recording->settings;
    const PlaceholderValues *values = recording->output;
    g_auto(GStrv) binaries = g_strv_builder_end(recording->binaries);
    g_autoptr(GError) error = NULL;
    const Profile *profile = recording->profile = profiler_output_read(
        settings->adapter, &recording->sampling, values, (const char *const *)binaries, &error);
    if (profile &&
        !confinement_check_profile(settings->adapter, recording->mode, profile, &error)) {
        discard_output(recording);
        recording_set_mishap(recording, mishap_of_error(MISHAP_HARNESS_ERROR, error));
        return;
    }
    if (profile && !(adapter_lacks(settings->adapter, recording->mode) & ABILITY_COUNTERS))
        recording->counters = profiler_output_read_counters(settings->adapter, values, &error);
    recording->ended = moment_now();
    if (error)
        recording_set_mishap(recording, mishap_of_error(MISHAP_BAD_OUTPUT, error));
    else if (profile)
        settings_narrate(settings, "its profile was read: format %s, %.0f samples in %u stacks",
                         profile->format ? profile->format : "none", profile->samples,
                         profile->stacks->len);
}

static bool disk_is_full(const char *folder)
{
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0;
}

Evidence recording_evidence(const Recording *recording, unsigned index)
{
    const Target *target = targets_get(recording->targets, index);
    const Child *child = profiler_child(recording->profiler);
    Events events = {
        .watched = true,
        .began = profiler_start_time(recording->profiler),
        .ended = recording->ended,
        .mishap = recording->mishap.kind,
        .detail = recording->mishap.detail,
        .full_disk = disk_is_full(recording->temp)     ? recording->temp
                     : disk_is_full(recording->folder) ? recording->folder
                                                       : NULL,
        .workload = target_events(target),
        .profiler = {child ? child_end(child) : NULL, recording->mishap.hang,
                     child && child_pid(child) == target_pid(target)},
        .solo = solo_events(recording->solos->pdata[index]),
        .stall = target_stall(target),
        .perf_rate_limit = recording->perf_rate_limit,
        .hz = sampling_hz(&recording->sampling),
    };
    Usage usage = meter_usage(recording->meter, index);
    if (recording->solos->pdata[index])
        usage.alone = &g_array_index(recording->alone, Holdings, index);
    return (Evidence){.truth = target_truth(target),
                      .profile = recording->profile,
                      .counters = recording->counters,
                      .events = events,
                      .usage = usage};
}
