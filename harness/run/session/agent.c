#include "harness/run/session/agent.h"

#include "harness/run/process/procfs.h"
#include "harness/run/profiler/arrivals.h"
#include "harness/suite/installation.h"
#include "workloads/lib/flametest/protocol.h"

#include <signal.h>
#include <unistd.h>

enum {
    LOOK_INTERVAL_US = 25 * 1000,
    // The first report of the marker may overtake older samples of another processor or process.
    // The second cannot.
    MARKER_REPORTS = 2,
    DEFAULT_PATIENCE_MS = 30000,
    ENDLESS_MS = 86400000,
    KILL_PATIENCE_US = 5 * G_USEC_PER_SEC,
};

struct Agent {
    Supervisor *supervisor;
    const RunSettings *settings;
    Profiler *profiler;
    Arrivals *arrivals;
};

Agent *agent_new(Supervisor *supervisor, const RunSettings *settings, const Sampling *sampling,
                 const char *folder, const char *temp, const char *cgroup)
{
    const Adapter *adapter = settings->adapter;
    PlaceholderValues values = profiler_placeholder_values(adapter, sampling, folder, temp, cgroup);
    Profiler *profiler =
        profiler_new(supervisor, adapter, MODE_SYSTEM, values, settings->timeout_factor);
    Agent *agent = g_new(Agent, 1);
    *agent = (Agent){supervisor, settings, profiler,
                     .arrivals = arrivals_new(adapter, profiler_values(profiler))};
    return agent;
}

void agent_free(Agent *agent)
{
    if (!agent)
        return;
    profiler_abandon(agent->profiler);
    supervisor_end_all(agent->supervisor);
    arrivals_free(agent->arrivals);
    profiler_free(agent->profiler);
    g_free(agent);
}

Profiler *agent_profiler(const Agent *agent)
{
    return agent->profiler;
}

// It is counted in the marker's CPU time, so that a busy machine is not taken for a silent agent.
static unsigned patience_ms(const RunSettings *settings)
{
    unsigned given_ms = settings->adapter->timeout_ms;
    double stretched_ms = (given_ms ? given_ms : DEFAULT_PATIENCE_MS) * settings->timeout_factor;
    return stretched_ms > 0 ? (unsigned)MIN(stretched_ms, ENDLESS_MS) : ENDLESS_MS;
}

// The marker is a busy process that starts after the work, so its samples come after the work's.
static Child *start_marker(const Agent *agent, const char *cgroup, GError **error)
{
    g_autofree char *workloads = installation_path(INSTALLED_WORKLOADS);
    g_autofree char *program = g_build_filename(workloads, runtime_native()->control, NULL);
    g_autofree char *cpu_ms = g_strdup_printf("%u", patience_ms(agent->settings));
    ChildSpec spec = {.argv = (char *[]){program, FT_OPTION_CPU_MS, cpu_ms, NULL},
                      .cgroup = cgroup};
    return child_start(agent->supervisor, &spec, error);
}

static double samples_of(const Profile *profile, pid_t pid)
{
    double samples = 0;
    for (guint i = 0; i < profile->stacks->len; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        samples += stack->pid == pid ? stack->count : 0;
    }
    return samples;
}

static Mishap describe_silence(const Agent *agent, const GError *unreadable)
{
    if (unreadable)
        return mishap_of_error(MISHAP_BAD_OUTPUT, unreadable);
    return (Mishap){MISHAP_BAD_OUTPUT,
                    .detail = g_strdup_printf("it stopped reporting: a process was busy for %g s, "
                                              "and its samples did not reach the profile",
                                              patience_ms(agent->settings) / 1000.0)};
}

static Mishap await_marker(Agent *agent, const Scene *scene, const Child *marker)
{
    g_autoptr(GError) unreadable = NULL;
    // The samples of the work may be in a file that cannot be read, while others can.
    for (unsigned reports = 0; reports < MARKER_REPORTS || unreadable;) {
        const Child *child = profiler_child(agent->profiler);
        if (profiler_has_failed(agent->profiler) ||
            (child_has_ended(child) && !child_group_lives(child)))
            return (Mishap){.kind = MISHAP_ENDED_AFTER_WORK};
        if (child_has_ended(marker))
            return describe_silence(agent, unreadable);
        if (!targets_wait_for_event(scene->targets, g_get_monotonic_time() + LOOK_INTERVAL_US))
            return STEP_NO_WORKLOAD_LEFT;
        g_autoptr(GError) error = NULL;
        g_autoptr(Profile) profile = arrivals_look(agent->arrivals, scene->output, &error);
        if (arrivals_rotation(agent->arrivals))
            return mishap_of_error(MISHAP_BAD_OUTPUT, arrivals_rotation(agent->arrivals));
        if (profile || error) {
            g_clear_error(&unreadable);
            unreadable = g_steal_pointer(&error);
        }
        // Without pids there is nothing to wait for, and the judge says why.
        if (profile && profile->samples > 0 && !(profile->carries & CARRIES_PIDS))
            break;
        reports += profile && samples_of(profile, child_pid(marker)) > 0;
    }
    arrivals_take(agent->arrivals);
    return STEP_DONE;
}

Mishap agent_drain(Agent *agent, const Scene *scene)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Child) marker = start_marker(agent, scene->cgroup, &error);
    if (!marker)
        return mishap_of_error(MISHAP_HARNESS_ERROR, error);
    meter_leave_out(scene->meter, child_pid(marker));
    Mishap mishap = await_marker(agent, scene, marker);
    child_signal(marker, SIGKILL);
    if (mishap.kind == MISHAP_NONE)
        settings_narrate(scene->settings, "the profiler reported the workload's samples");
    return mishap;
}

// Only children are killed, whose pids cannot be reused; each death brings the next generation.
static bool kill_children_of(const Targets *targets)
{
    g_autoptr(GArray) children = procfs_children();
    bool found = false;
    for (guint i = 0; i < children->len; i++) {
        pid_t child = g_array_index(children, pid_t, i);
        if (targets_own_session(targets, getsid(child)))
            found |= kill(child, SIGKILL) == 0;
    }
    return found;
}

void agent_end_workloads(Agent *agent, const Scene *scene)
{
    int64_t give_up_us = g_get_monotonic_time() + KILL_PATIENCE_US;
    while (kill_children_of(scene->targets) && g_get_monotonic_time() < give_up_us)
        supervisor_wait(agent->supervisor, g_get_monotonic_time() + LOOK_INTERVAL_US);
}
