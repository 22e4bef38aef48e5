#include "harness/run/session/agent.h"

#include "harness/run/process/procfs.h"
#include "harness/run/profiler/arrivals.h"
#include "harness/run/session/steps.h"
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

typedef struct {
    Session session;
    unsigned number, starts;
    Arrivals *arrivals;
    PlaceholderValues output; // of the latest recording, which gets a copy of what arrives
} Agent;

static bool renew(Agent *agent, const Recording *recording, GError **error)
{
    g_clear_pointer(&agent->arrivals, arrivals_free);
    g_autofree char *name = g_strdup_printf("agent.%u.%u", agent->number, ++agent->starts);
    g_autofree char *folder = g_build_filename(recording->run->out, "cases", name, NULL);
    if (!session_renew_profiler(&agent->session, recording, folder, name, error))
        return false;
    agent->arrivals =
        arrivals_new(recording->settings->adapter, profiler_values(agent->session.profiler));
    return true;
}

static bool prepare(Session *session, Recording *recording, GError **error)
{
    Agent *agent = (Agent *)session;
    if (!session_has_profiler(session) && !renew(agent, recording, error))
        return false;
    placeholder_values_clear(&agent->output);
    agent->output =
        profiler_placeholder_values(recording->settings->adapter, &recording->sampling,
                                    recording->folder, recording->temp, session->cgroup);
    recording->profiler = session->profiler;
    recording->output = &agent->output;
    return true;
}

// It is counted in the marker's CPU time, so that a busy machine is not taken for a silent agent.
static unsigned patience_ms(const RunSettings *settings)
{
    unsigned given_ms = settings->adapter->timeout_ms;
    double stretched_ms = (given_ms ? given_ms : DEFAULT_PATIENCE_MS) * settings->timeout_factor;
    return stretched_ms > 0 ? (unsigned)MIN(stretched_ms, ENDLESS_MS) : ENDLESS_MS;
}

// The marker is a busy process that starts after the work, so its samples come after the work's.
static Child *start_marker(const Recording *recording, const char *cgroup, GError **error)
{
    g_autofree char *workloads = installation_path(INSTALLED_WORKLOADS);
    g_autofree char *program = g_build_filename(workloads, runtime_native()->control, NULL);
    g_autofree char *cpu_ms = g_strdup_printf("%u", patience_ms(recording->settings));
    ChildSpec spec = {.argv = (char *[]){program, FT_OPTION_CPU_MS, cpu_ms, NULL},
                      .cgroup = cgroup};
    return child_start(recording->supervisor, &spec, error);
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

static Mishap describe_silence(const RunSettings *settings, const GError *unreadable)
{
    if (unreadable)
        return mishap_of_error(MISHAP_BAD_OUTPUT, unreadable);
    return (Mishap){MISHAP_BAD_OUTPUT,
                    .detail = g_strdup_printf("it stopped reporting: a process was busy for %g s, "
                                              "and its samples did not reach the profile",
                                              patience_ms(settings) / 1000.0)};
}

static Mishap await_marker(Arrivals *arrivals, const Recording *recording, const Child *marker)
{
    g_autoptr(GError) unreadable = NULL;
    // The samples of the work may be in a file that cannot be read, while others can.
    for (unsigned reports = 0; reports < MARKER_REPORTS || unreadable;) {
        const Child *child = profiler_child(recording->profiler);
        if (profiler_has_failed(recording->profiler) ||
            (child_has_ended(child) && !child_group_lives(child)))
            return (Mishap){.kind = MISHAP_ENDED_AFTER_WORK};
        if (child_has_ended(marker))
            return describe_silence(recording->settings, unreadable);
        if (!targets_wait_for_event(recording->targets, g_get_monotonic_time() + LOOK_INTERVAL_US))
            return STEP_NO_WORKLOAD_LEFT;
        g_autoptr(GError) error = NULL;
        g_autoptr(Profile) profile = arrivals_look(arrivals, recording->output, &error);
        if (arrivals_rotation(arrivals))
            return mishap_of_error(MISHAP_BAD_OUTPUT, arrivals_rotation(arrivals));
        if (profile || error) {
            g_clear_error(&unreadable);
            unreadable = g_steal_pointer(&error);
        }
        // Without pids there is nothing to wait for, and the judge says why.
        if (profile && profile->samples > 0 && !(profile->carries & CARRIES_PIDS))
            break;
        reports += profile && samples_of(profile, child_pid(marker)) > 0;
    }
    arrivals_take(arrivals);
    settings_narrate(recording->settings, "the profiler reported the workload's samples");
    return STEP_DONE;
}

// Waits until all samples so far have arrived, and copies the new ones to the recording's output.
static void flush(Session *session, Recording *recording)
{
    if (recording->mishap.kind != MISHAP_NONE)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Child) marker = start_marker(recording, session->cgroup, &error);
    if (!marker) {
        recording->mishap = mishap_of_error(MISHAP_HARNESS_ERROR, error);
        return;
    }
    meter_leave_out(recording->meter, child_pid(marker));
    recording->mishap = await_marker(((Agent *)session)->arrivals, recording, marker);
    child_signal(marker, SIGKILL);
}

// An agent that says that it is ready may still be busy with the machine's libraries.
static void start_agent(Session *session, Recording *recording)
{
    STEPS_TAKE(recording, step_start_profiler, step_await_readiness);
    flush(session, recording);
}

static void begin(Session *session, Recording *recording)
{
    bool is_new = !session_has_profiler(session);
    if (is_new && recording->precedes_agent) {
        STEPS_TAKE(recording, step_start_workloads);
        start_agent(session, recording);
        return;
    }
    if (is_new) {
        start_agent(session, recording);
        // What its start has counted and cost is not these cases' doing.
        profiler_note_end_of_work(session->profiler);
        meter_leave_out_past(recording->meter);
    }
    // One wait for the agent then serves all workloads.
    unsigned count = targets_count(recording->targets);
    bool warms_up_early = count > 1 && recording->settings->adapter->learns_in_order;
    for (unsigned i = 0; warms_up_early && i < count; i++)
        target_warm_up_early(targets_get(recording->targets, i));
    STEPS_TAKE(recording, step_start_workloads);
    if (warms_up_early)
        flush(session, recording);
}

static void collect(Session *session, Recording *recording)
{
    flush(session, recording);
    STEPS_TAKE(recording, step_fetch_counters_after);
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

static bool can_go_on(const Recording *recording)
{
    MishapKind kind = recording->mishap.kind;
    return (kind == MISHAP_NONE || kind == MISHAP_NO_WORKLOAD_LEFT) &&
           !recording_needs_solo_run(recording);
}

static void release(Session *session G_GNUC_UNUSED, Recording *recording)
{
    if (!can_go_on(recording)) {
        recording_kill_profiler(recording);
        meter_finish(recording->meter);
        return;
    }
    int64_t give_up_us = g_get_monotonic_time() + KILL_PATIENCE_US;
    while (kill_children_of(recording->targets) && g_get_monotonic_time() < give_up_us)
        supervisor_wait(recording->supervisor, g_get_monotonic_time() + LOOK_INTERVAL_US);
    meter_finish(recording->meter);
    // Only now is it known whether the costs ask for a run with no profiler.
    if (!can_go_on(recording))
        recording_kill_profiler(recording);
}

static void clear(Session *session)
{
    Agent *agent = (Agent *)session;
    arrivals_free(agent->arrivals);
    placeholder_values_clear(&agent->output);
}

Session *agent_session_new(unsigned number)
{
    Agent *agent = g_new(Agent, 1);
    *agent = (Agent){{prepare, begin, collect, release, .clear = clear}, .number = number};
    return &agent->session;
}
