#include "harness/run/profiler/profiler.h"

#include "harness/run/profiler/perf_event.h"
#include "harness/run/profiler/profiler_output.h"
#include "harness/suite/installation.h"
#include "lib/text.h"

#include <signal.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <unistd.h>

struct Profiler {
    Supervisor *supervisor;
    const Adapter *adapter;
    Mode mode;
    double timeout_factor;
    PlaceholderValues values;
    char *command_line; // NULL until it is started
    Child *child;
    int file_watch; // wakes the loop when the folder of `ready: {file: ...}` changes
    Moment started;
    int64_t work_ended_us;
    bool was_told_to_stop, is_abandoned;
};

static const Patience default_patience = {.idle_seconds = 8, .busy_seconds = 20};

PlaceholderValues profiler_placeholder_values(const Adapter *adapter, const Sampling *sampling,
                                              const char *folder, const char *temp,
                                              const char *cgroup)
{
    PlaceholderValues values = adapter_placeholder_values(adapter, sampling);
    values.text[PLACEHOLDER_DIR] = g_strdup(folder);
    values.text[PLACEHOLDER_TMP] = g_strdup(temp);
    values.text[PLACEHOLDER_CGROUP] = g_strdup(cgroup);
    values.text[PLACEHOLDER_PROFILE] = g_build_filename(folder, "profile", NULL);
    values.text[PLACEHOLDER_COUNTERS] = g_build_filename(folder, "counters.json", NULL);
    return values;
}

bool profiler_writes_to_stdout(const Adapter *adapter, Mode mode)
{
    return !adapter->export && !adapter->profiles &&
           !adapter_uses(adapter, mode, PLACEHOLDER_PROFILE);
}

GStrv profiler_environment(void)
{
    // Ours come first only for our own commands: the rest of that folder may be /usr/bin, which
    // must not hide the build of a profiler that the user has put before it.
    g_autofree char *commands = installation_path(INSTALLED_COMMANDS);
    const char *given = g_getenv("PATH") ? g_getenv("PATH") : "/usr/local/bin:/usr/bin:/bin";
    g_auto(GStrv) folders = g_strsplit(given, ":", 0);
    bool listed = g_strv_contains((const char *const *)folders, commands);
    g_autofree char *path = listed ? g_strdup(given) : g_strconcat(commands, ":", given, NULL);
    return g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
}

Profiler *profiler_new(Supervisor *supervisor, const Adapter *adapter, Mode mode,
                       PlaceholderValues values, double timeout_factor)
{
    Profiler *profiler = g_new(Profiler, 1);
    *profiler = (Profiler){
        .supervisor = supervisor,
        .adapter = adapter,
        .mode = mode,
        .timeout_factor = timeout_factor,
        .values = values,
        .file_watch = -1,
        .work_ended_us = INT64_MIN,
    };
    return profiler;
}

void profiler_free(Profiler *profiler)
{
    if (!profiler)
        return;
    supervisor_unwatch(profiler->supervisor, &profiler->file_watch);
    child_free(profiler->child);
    placeholder_values_clear(&profiler->values);
    g_free(profiler->command_line);
    g_free(profiler);
}

static char *ready_file(const Profiler *profiler)
{
    g_autofree char *path =
        placeholders_fill_text(profiler->adapter->ready.file, &profiler->values);
    return g_canonicalize_filename(path, profiler->values.text[PLACEHOLDER_DIR]);
}

static void discard_file_events(void *data)
{
    const Profiler *profiler = data;
    char events[4096];
    while (read(profiler->file_watch, events, sizeof events) > 0)
        continue;
}

// If the folder cannot be watched, the file is still noticed at the watchdog's next look.
static bool watch_for_ready_file(Profiler *profiler, GError **error)
{
    g_autofree char *path = ready_file(profiler);
    if (access(path, F_OK) == 0)
        return error_input(error,
                           "%s exists before the profiler starts, so it cannot say that "
                           "the profiler is ready; put it under {dir}",
                           path);
    g_autofree char *folder = g_path_get_dirname(path);
    profiler->file_watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (inotify_add_watch(profiler->file_watch, folder, IN_CREATE | IN_MOVED_TO) >= 0)
        supervisor_watch(profiler->supervisor, profiler->file_watch, discard_file_events, profiler);
    return true;
}

void profiler_set_pid(Profiler *profiler, pid_t pid)
{
    profiler->values.text[PLACEHOLDER_PID] = g_strdup_printf("%d", pid);
}

static GStrv environment_of(const Profiler *profiler)
{
    return g_environ_setenv(profiler_environment(), "TMPDIR",
                            profiler->values.text[PLACEHOLDER_TMP], TRUE);
}

static char *ready_text(const Profiler *profiler)
{
    const char *text = profiler->adapter->ready.output;
    return text ? placeholders_fill_text(text, &profiler->values) : NULL;
}

bool profiler_start(Profiler *profiler, GStrv workload, GError **error)
{
    placeholder_values_set_command(&profiler->values, workload);
    if (adapter_uses(profiler->adapter, profiler->mode, PLACEHOLDER_INTERPRETER) &&
        !profiler->values.text[PLACEHOLDER_INTERPRETER])
        return error_input(error,
                           "{interpreter} has no value, since %s is no script; `runtimes` "
                           "should name only python or node",
                           workload[0]);
    g_auto(GStrv) command =
        placeholders_fill(adapter_command(profiler->adapter, profiler->mode), &profiler->values);
    profiler->command_line = text_shell_command((const char *const *)command);
    if (profiler->adapter->ready.file && !watch_for_ready_file(profiler, error))
        return false;
    char *const *value = profiler->values.text;
    g_autofree char *log = g_build_filename(value[PLACEHOLDER_DIR], "profiler.log", NULL);
    g_auto(GStrv) environment = environment_of(profiler);
    if (profiler->mode == MODE_LAUNCH)
        environment = adapter_add_environment(profiler->adapter, &profiler->values, environment);
    g_autofree char *awaited = ready_text(profiler);
    ChildSpec spec = {
        .argv = command,
        .environment = environment,
        .log_path = log,
        .awaited_text = awaited,
    };
    if (profiler_writes_to_stdout(profiler->adapter, profiler->mode))
        spec.stdout_path = value[PLACEHOLDER_PROFILE];
    profiler->started = moment_now();
    profiler->child = child_start(profiler->supervisor, &spec, error);
    return profiler->child != NULL;
}

Moment profiler_start_time(const Profiler *profiler)
{
    return profiler->started;
}

const Child *profiler_child(const Profiler *profiler)
{
    return profiler->child;
}

const char *profiler_command_line(const Profiler *profiler)
{
    return profiler->command_line;
}

const PlaceholderValues *profiler_values(const Profiler *profiler)
{
    return &profiler->values;
}

bool profiler_is_ready(const Profiler *profiler, int64_t *wake_us)
{
    const Readiness *ready = &profiler->adapter->ready;
    if (ready->modes && !(ready->modes & profiler->mode))
        return true;
    int64_t delay_end_us = profiler->started.monotonic_ns / 1000 + (int64_t)ready->delay_ms * 1000;
    if (g_get_monotonic_time() < delay_end_us) {
        *wake_us = MIN(*wake_us, delay_end_us);
        return false;
    }
    g_autofree char *file = ready->file ? ready_file(profiler) : NULL;
    return (!ready->output || child_said_awaited_text(profiler->child)) &&
           (!file || access(file, F_OK) == 0) &&
           (!ready->perf_event || perf_event_is_set_up(child_pid(profiler->child)));
}

char *profiler_describe_readiness(const Profiler *profiler)
{
    const Readiness *ready = &profiler->adapter->ready;
    g_autofree char *text = ready_text(profiler);
    if (text && !child_said_awaited_text(profiler->child))
        return g_strdup_printf("print '%s'", text);
    g_autofree char *file = ready->file ? ready_file(profiler) : NULL;
    if (file)
        return g_strdup_printf("make %s", file);
    return g_strdup(ready->perf_event ? "open a perf event and wait" : "outlast its delay");
}

static Patience patience_of(const Profiler *profiler)
{
    double seconds = profiler->adapter->timeout_ms / 1000.0;
    return seconds > 0 ? (Patience){seconds, seconds} : default_patience;
}

Watchdog profiler_watchdog(const Profiler *profiler)
{
    Watchdog watchdog;
    watchdog_start(&watchdog, patience_of(profiler), profiler->timeout_factor);
    return watchdog;
}

void profiler_note_end_of_work(Profiler *profiler)
{
    profiler->work_ended_us = g_get_monotonic_time();
}

int64_t profiler_work_ended_us(const Profiler *profiler)
{
    return profiler->work_ended_us;
}

int profiler_stop_signal(const Profiler *profiler)
{
    return profiler->adapter->stop_signal ? profiler->adapter->stop_signal : SIGINT;
}

void profiler_stop(Profiler *profiler)
{
    profiler->was_told_to_stop |= !child_has_ended(profiler->child);
    child_signal(profiler->child, profiler_stop_signal(profiler));
}

bool profiler_was_told_to_stop(const Profiler *profiler)
{
    return profiler->was_told_to_stop;
}

bool profiler_has_failed(const Profiler *profiler)
{
    const Child *child = profiler->child;
    if (!child || !child_has_ended(child) || child_succeeded(child))
        return false;
    return !profiler->was_told_to_stop || !child_died_of(child, profiler_stop_signal(profiler));
}

bool profiler_may_have_written(const Profiler *profiler)
{
    return profiler->adapter->export ||
           profiler_output_exists(profiler->adapter, &profiler->values);
}

bool profiler_export(Profiler *profiler, GError **error)
{
    child_read_rest(profiler->child);
    if (!profiler->adapter->export)
        return true;
    char *const *value = profiler->values.text;
    g_auto(GStrv) command = placeholders_fill(profiler->adapter->export, &profiler->values);
    g_auto(GStrv) environment = environment_of(profiler);
    g_autofree char *log = g_build_filename(value[PLACEHOLDER_DIR], "export.log", NULL);
    g_autofree char *exported = g_build_filename(value[PLACEHOLDER_DIR], EXPORTED_FILE, NULL);
    ChildSpec spec = {command, environment, .log_path = log, .stdout_path = exported};
    if (!watchdog_run(profiler->supervisor, &spec, patience_of(profiler), profiler->timeout_factor,
                      NULL, error))
        return false;
    // The export keeps its own name if {profile} is the raw file that it was made from.
    if (access(value[PLACEHOLDER_PROFILE], F_OK) != 0)
        rename(exported, value[PLACEHOLDER_PROFILE]);
    return true;
}

void profiler_abandon(Profiler *profiler)
{
    if (profiler->child)
        child_abandon(profiler->child);
    profiler->is_abandoned = true;
}

bool profiler_is_followed(const Profiler *profiler)
{
    return profiler->child && !profiler->is_abandoned;
}

char *profiler_log(const Profiler *profiler)
{
    if (!profiler->command_line)
        return NULL;
    g_autofree char *lines = profiler->child ? child_last_lines(profiler->child) : g_strdup("");
    return g_strconcat("$ ", profiler->command_line, *lines ? "\n" : "", lines, NULL);
}
