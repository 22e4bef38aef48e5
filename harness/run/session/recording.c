// Takes a recording through its steps, and ends whatever they leave.
#include "harness/run/session/recording.h"

#include "harness/judge/blame.h"
#include "harness/judge/cost_rules.h"
#include "harness/run/process/confinement.h"
#include "harness/run/process/file_limit.h"
#include "harness/run/profiler/profiler_output.h"
#include "harness/run/session/solo.h"
#include "harness/run/session/steps.h"
#include "harness/run/workload/stall_watch.h"
#include "lib/files.h"

#include <signal.h>
#include <sys/statvfs.h>

struct Recording {
    Supervisor *supervisor;
    RecordingPlan plan;
    Scene scene;
    PlaceholderValues output;
    GStrvBuilder *binaries;
    Moment ended;
    Mishap mishap;
    bool warms_up_early, left_agent_fit;
    GPtrArray *solos; // for each workload, its Target with no profiler, or NULL
    GArray *alone;    // for each, the Holdings of that run
    double perf_rate_limit;
    Profile *profile;
    Counters *counters;
};

static PlaceholderValues values_of(const RecordingPlan *plan)
{
    return profiler_placeholder_values(plan->settings->adapter, &plan->sampling, plan->folder,
                                       plan->temp, plan->cgroup);
}

static Profiler *make_profiler(Supervisor *supervisor, const RecordingPlan *plan)
{
    return profiler_new(supervisor, plan->settings->adapter, plan->mode, values_of(plan),
                        plan->settings->timeout_factor);
}

Recording *recording_new(Supervisor *supervisor, const RecordingPlan *plan)
{
    bool serves_counters = plan->settings->adapter->counters_from.url.text;
    Scene scene = {
        .settings = plan->settings,
        .mode = plan->mode,
        .cgroup = plan->cgroup,
        .is_control = plan->is_control,
        .silence_marker = plan->silence_marker,
        .fetches_counters = serves_counters && (plan->needs_counters || plan->is_control),
        .judges_counters = plan->needs_counters,
        .profiler = plan->agent ? agent_profiler(plan->agent) : make_profiler(supervisor, plan),
        .targets = targets_new(supervisor),
        .notes = g_string_new(NULL),
    };
    scene.meter = meter_new(supervisor, scene.targets, scene.profiler, plan->sampling.period);
    Recording *recording = g_new(Recording, 1);
    *recording = (Recording){supervisor, *plan, scene, .binaries = g_strv_builder_new(),
                             .solos = g_ptr_array_new_with_free_func((GDestroyNotify)target_free)};
    recording->alone = g_array_new(FALSE, FALSE, sizeof(Holdings));
    // One wait for the agent then serves all workloads.
    recording->warms_up_early = plan->agent && plan->is_shared && profiler_child(scene.profiler) &&
                                plan->settings->adapter->learns_in_order;
    recording->output = values_of(plan);
    recording->scene.output = plan->agent ? &recording->output : profiler_values(scene.profiler);
    return recording;
}

static void replace_mishap(Recording *recording, Mishap mishap)
{
    g_free(recording->mishap.detail);
    g_free(recording->mishap.hang);
    recording->mishap = mishap;
}

void recording_free(Recording *recording)
{
    if (!recording)
        return;
    if (!recording->plan.agent)
        profiler_free(recording->scene.profiler);
    placeholder_values_clear(&recording->output);
    meter_free(recording->scene.meter);
    targets_free(recording->scene.targets);
    g_ptr_array_unref(recording->solos);
    g_array_unref(recording->alone);
    g_string_free(recording->scene.notes, TRUE);
    g_strv_builder_unref(recording->binaries);
    replace_mishap(recording, STEP_DONE);
    profile_free(recording->profile);
    counters_free(recording->counters);
    g_free(recording);
}

bool recording_add_workload(Recording *recording, const Task *task, unsigned cpu_ms,
                            const char *folder, GError **error)
{
    Target *target = target_new(recording->supervisor, task, recording->plan.settings, cpu_ms,
                                folder, recording->plan.temp, error);
    if (!target)
        return false;
    if (recording->warms_up_early)
        target_warm_up_early(target);
    targets_add(recording->scene.targets, target);
    g_ptr_array_add(recording->solos, NULL);
    g_array_append_vals(recording->alone, &NO_HOLDINGS, 1);
    case_add_binaries(task->entry, recording->binaries);
    return true;
}

// How a launched workload died is known only from its launcher's status, so give that a moment.
static void await_launchers_status(const Scene *scene)
{
    const Child *launcher = profiler_child(scene->profiler);
    if (scene->mode != MODE_LAUNCH || !launcher || !targets_count_at(scene->targets, STAGE_GONE) ||
        target_events(targets_get(scene->targets, 0)).hang)
        return;
    int64_t end_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    while (!child_has_ended(launcher) && g_get_monotonic_time() < end_us &&
           targets_wait_for_event(scene->targets, end_us))
        continue;
}

static void note_output(Recording *recording, const Child *child)
{
    if (child_flood_bytes(child) > 0) {
        g_autofree char *size = g_format_size(child_flood_bytes(child));
        g_string_append_printf(recording->scene.notes,
                               "The profiler flooded its output with %s; its log is cut. ", size);
    }
    g_autoptr(GError) error = NULL;
    if (!child_output_was_saved(child, "the profiler", &error) &&
        recording->mishap.kind != MISHAP_HARNESS_ERROR)
        replace_mishap(recording, mishap_of_error(MISHAP_HARNESS_ERROR, error));
}

static bool needs_solo_run(const Recording *recording, unsigned index)
{
    const RunSettings *settings = recording->plan.settings;
    Evidence evidence = recording_evidence(recording, index);
    return blame_needs_solo_run(&evidence.events, evidence.truth) ||
           (recording->mishap.kind == MISHAP_NONE &&
            cost_needs_solo_run(&evidence.usage, settings->adapter->budgets,
                                settings->timeout_factor));
}

static void run_workloads_alone(Recording *recording)
{
    for (guint i = 0; i < recording->solos->len; i++)
        if (!supervisor_interruption(recording->supervisor) && needs_solo_run(recording, i))
            recording->solos->pdata[i] =
                solo_run(recording->supervisor, targets_get(recording->scene.targets, i),
                         recording->plan.temp, &g_array_index(recording->alone, Holdings, i));
}

typedef Mishap Step(const Scene *scene);

static void take_steps(Recording *recording, Step *const *steps)
{
    for (; *steps && recording->mishap.kind == MISHAP_NONE; steps++)
        recording->mishap = (*steps)(&recording->scene);
}

static void drain_agent(Recording *recording)
{
    if (recording->plan.agent && recording->mishap.kind == MISHAP_NONE)
        recording->mishap = agent_drain(recording->plan.agent, &recording->scene);
}

static void take_all_steps(Recording *recording)
{
    static Step *const start[] = {
        step_start_workloads,
        step_start_profiler,
        step_await_launched_workload,
        step_await_readiness,
        NULL,
    };
    static Step *const work[] = {step_fetch_counters_before, step_let_workloads_work, NULL};
    static Step *const with_own_profiler[] = {
        step_let_profiler_drain, step_fetch_counters_after, step_stop_profiler,
        step_export_profile,     step_let_workloads_exit,   NULL,
    };
    static Step *const with_agent[] = {step_fetch_counters_after, step_let_workloads_exit, NULL};
    Agent *agent = recording->plan.agent;
    bool is_new = !profiler_child(recording->scene.profiler);
    take_steps(recording, start);
    // An agent that says that it is ready may still be busy with the machine's libraries.
    if (is_new || recording->warms_up_early)
        drain_agent(recording);
    take_steps(recording, work);
    drain_agent(recording);
    take_steps(recording, agent ? with_agent : with_own_profiler);
}

// A workload may have to run with no profiler at all.
static bool agent_can_go_on(const Recording *recording)
{
    for (guint i = 0; i < recording->solos->len; i++)
        if (needs_solo_run(recording, i))
            return false;
    MishapKind kind = recording->mishap.kind;
    return kind == MISHAP_NONE || kind == MISHAP_NO_WORKLOAD_LEFT;
}

bool recording_left_agent_fit(const Recording *recording)
{
    return recording->left_agent_fit;
}

bool recording_stop_agent(Recording *recording)
{
    const Child *child = profiler_child(recording->scene.profiler);
    if (!child)
        return true;
    replace_mishap(recording, step_stop_profiler(&recording->scene));
    profiler_abandon(recording->scene.profiler);
    note_output(recording, child);
    return recording->mishap.kind == MISHAP_NONE;
}

void recording_run(Recording *recording)
{
    const Scene *scene = &recording->scene;
    meter_begin(scene->meter, scene->mode != MODE_SYSTEM || scene->settings->adapter->environment);
    take_all_steps(recording);
    await_launchers_status(scene);

    targets_abandon(scene->targets);
    recording->perf_rate_limit = stall_perf_rate_limit();
    bool is_measured = recording->plan.agent && agent_can_go_on(recording);
    if (is_measured) {
        agent_end_workloads(recording->plan.agent, scene);
        meter_finish(scene->meter);
        // Only now is it known whether the costs ask for a run with no profiler.
        recording->left_agent_fit = agent_can_go_on(recording);
    }
    if (recording->left_agent_fit)
        return;
    profiler_abandon(scene->profiler);
    if (profiler_child(scene->profiler))
        note_output(recording, profiler_child(scene->profiler));
    unsigned left = supervisor_end_all(recording->supervisor);
    // Not after an export, whose helpers may just be on their way out.
    if (left > 0 && recording->mishap.kind == MISHAP_NONE && !scene->settings->adapter->export &&
        scene->mode != MODE_SYSTEM)
        g_string_append_printf(scene->notes, "The profiler left %u process%s behind, now killed. ",
                               left, left == 1 ? "" : "es");
    if (!is_measured)
        meter_finish(scene->meter);
    run_workloads_alone(recording);
}

// A profiler that meets the limit on files dies of it, gives up, or leaves a profile cut short.
static void note_file_limit(Recording *recording)
{
    const Child *child = profiler_child(recording->scene.profiler);
    g_autoptr(GError) error = NULL;
    if (file_limit_check(recording->plan.folder, &error) &&
        file_limit_check(recording->plan.temp, &error) && child && child_died_of(child, SIGXFSZ))
        file_limit_reached("a file that it wrote", &error);
    if (!error)
        return;
    g_free(recording->mishap.detail);
    g_free(recording->mishap.hang);
    recording->mishap = mishap_of_error(MISHAP_HARNESS_ERROR, error);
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

// The files hold the stacks of other people's processes, and --out is often published. An agent is
// ended first, or it would write more.
static void discard_output(Recording *recording)
{
    g_clear_pointer(&recording->profile, profile_free);
    if (recording->left_agent_fit) {
        recording->left_agent_fit = false;
        profiler_abandon(recording->scene.profiler);
        supervisor_end_all(recording->supervisor);
    }
    if (recording->plan.mode != MODE_SYSTEM)
        return;
    remove_all_but_log(recording->plan.folder);
    remove_all_but_log(profiler_values(recording->scene.profiler)->text[PLACEHOLDER_DIR]);
}

void recording_read_output(Recording *recording)
{
    note_file_limit(recording);
    if (recording->mishap.kind != MISHAP_NONE)
        return;
    const RunSettings *settings = recording->plan.settings;
    const PlaceholderValues *values = recording->scene.output;
    g_auto(GStrv) binaries = g_strv_builder_end(recording->binaries);
    g_autoptr(GError) error = NULL;
    const Profile *profile = recording->profile =
        profiler_output_read(settings->adapter, &recording->plan.sampling, values,
                             (const char *const *)binaries, &error);
    if (profile &&
        !confinement_check_profile(settings->adapter, recording->plan.mode, profile, &error)) {
        discard_output(recording);
        recording->mishap = mishap_of_error(MISHAP_HARNESS_ERROR, error);
        return;
    }
    if (profile && !(adapter_lacks(settings->adapter, recording->plan.mode) & ABILITY_COUNTERS))
        recording->counters = profiler_output_read_counters(settings->adapter, values, &error);
    recording->ended = moment_now();
    if (error)
        recording->mishap = mishap_of_error(MISHAP_BAD_OUTPUT, error);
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
    const RecordingPlan *plan = &recording->plan;
    const Target *target = targets_get(recording->scene.targets, index);
    const Child *child = profiler_child(recording->scene.profiler);
    Events events = {
        .watched = true,
        .began = profiler_start_time(recording->scene.profiler),
        .ended = recording->ended,
        .mishap = recording->mishap.kind,
        .detail = recording->mishap.detail,
        .full_disk = disk_is_full(plan->temp)     ? plan->temp
                     : disk_is_full(plan->folder) ? plan->folder
                                                  : NULL,
        .workload = target_events(target),
        .profiler = {child ? child_end(child) : NULL, recording->mishap.hang,
                     child && child_pid(child) == target_pid(target)},
        .solo = solo_events(recording->solos->pdata[index]),
        .stall = target_stall(target),
        .perf_rate_limit = recording->perf_rate_limit,
        .hz = sampling_hz(&plan->sampling),
    };
    Usage usage = meter_usage(recording->scene.meter, index);
    if (recording->solos->pdata[index])
        usage.alone = &g_array_index(recording->alone, Holdings, index);
    return (Evidence){.truth = target_truth(target),
                      .profile = recording->profile,
                      .counters = recording->counters,
                      .events = events,
                      .usage = usage};
}

int64_t recording_working_us(const Recording *recording, unsigned index)
{
    return target_working_us(targets_get(recording->scene.targets, index));
}

const char *recording_notes(const Recording *recording)
{
    return recording->scene.notes->str;
}

char *recording_profiler_log(const Recording *recording)
{
    return profiler_log(recording->scene.profiler);
}
