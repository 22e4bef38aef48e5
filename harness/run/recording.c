// Takes a recording through its steps, and ends whatever they leave.
#include "harness/run/recording.h"

#include "harness/run/steps.h"

static void release_up_to_jobs(Recording *recording)
{
    unsigned working = step_count_at(recording, TARGET_WORKING);
    for (guint i = 0; i < recording->targets->len && working < recording->settings->jobs; i++) {
        Target *target = recording->targets->pdata[i];
        if (target->stage == TARGET_AT_ATTACH_GATE) {
            target_release(target);
            working++;
        }
    }
}

static bool let_workloads_work(Recording *recording)
{
    for (release_up_to_jobs(recording); step_count_at(recording, TARGET_WORKING);
         release_up_to_jobs(recording)) {
        if (profiler_has_failed(recording->profiler)) {
            // A launcher may pass its workload's death on, and we may hear of both at once.
            step_wait_for_event(recording, 0);
            recording->profiler_ended_first = step_count_at(recording, TARGET_WORKING) > 0;
            return step_blame_for_end(recording, "while the workload was working");
        }
        if (!step_wait_for_event(recording, NO_DEADLINE))
            return false;
    }
    if (!step_count_at(recording, TARGET_AT_END_GATE))
        return false;
    step_narrate(recording, "the workload did its work");
    return true;
}

// How a launched workload died is known only from its launcher's status, so give that a moment.
static void await_launchers_status(Recording *recording)
{
    if (recording->mode != MODE_LAUNCH || !recording->profiler || !recording->profiler->child ||
        !step_count_at(recording, TARGET_GONE) || ((Target *)recording->targets->pdata[0])->hang)
        return;
    int64_t end_us = g_get_monotonic_time() + G_USEC_PER_SEC;
    while (!recording->profiler->child->end.ended && g_get_monotonic_time() < end_us &&
           step_wait_for_event(recording, end_us))
        continue;
}

static void note_output(Recording *recording)
{
    Child *child = recording->profiler->child;
    child_read_rest(child);
    if (child->log.size > child->log.limit) {
        g_autofree char *size = g_format_size(child->log.size);
        g_string_append_printf(recording->notes,
                               "The profiler flooded its output with %s; its log is cut. ", size);
    }
    if (child->write_errno && !recording->setup_error)
        recording->setup_error = g_strdup_printf("cannot save the profiler's output in %s: %s",
                                                 recording->folder, g_strerror(child->write_errno));
}

void recording_run(Recording *recording)
{
    static bool (*const steps[])(Recording *) = {
        step_start_workloads, step_start_profiler, step_await_launched_workload,
        step_await_readiness, let_workloads_work,  step_let_profiler_drain,
        step_stop_profiler,   step_export_profile, step_let_workloads_exit,
    };
    recording->notes = g_string_new(NULL);
    size_t done = 0;
    while (done < G_N_ELEMENTS(steps) && steps[done](recording))
        done++;
    recording->completed = done == G_N_ELEMENTS(steps);
    await_launchers_status(recording);

    // What we kill now must not look as if it had died by itself.
    for (guint i = 0; i < recording->targets->len; i++) {
        const Target *target = recording->targets->pdata[i];
        if (target->child)
            supervisor_forget(recording->supervisor, &target->child->end);
    }
    if (recording->profiler && recording->profiler->child) {
        supervisor_forget(recording->supervisor, &recording->profiler->child->end);
        note_output(recording);
    }
    unsigned left = supervisor_end_all(recording->supervisor);
    // Not after an export, whose helpers may just be on their way out.
    if (left > 0 && recording->completed && !recording->settings->adapter->export &&
        recording->mode != MODE_SYSTEM)
        g_string_append_printf(recording->notes,
                               "The profiler left %u process%s behind, now killed. ", left,
                               left == 1 ? "" : "es");
}

void recording_clear(Recording *recording)
{
    profiler_free(recording->profiler);
    g_clear_pointer(&recording->targets, g_ptr_array_unref);
    g_free(recording->setup_error);
    g_free(recording->profiler_fault);
    if (recording->notes)
        g_string_free(recording->notes, TRUE);
}
