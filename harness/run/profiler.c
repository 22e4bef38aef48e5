// Starting and stopping the profiler. profiler_output.c reads what it wrote.
#include "harness/run/profiler.h"

#include "harness/suite/installation.h"
#include "lib/text.h"

#include <signal.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

static const Patience default_patience = {.idle_seconds = 8, .busy_seconds = 20};

PlaceholderValues profiler_placeholder_values(const Adapter *adapter, const char *folder,
                                              const char *temp, const char *cgroup)
{
    PlaceholderValues values = adapter_placeholder_values(adapter);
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
        .command = placeholders_fill(adapter_command(adapter, mode), &values),
        .file_watch = -1,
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
    g_strfreev(profiler->command);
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

bool profiler_start(Profiler *profiler, GError **error)
{
    if (profiler->adapter->ready.file && !watch_for_ready_file(profiler, error))
        return false;
    char *const *value = profiler->values.text;
    g_autofree char *log = g_build_filename(value[PLACEHOLDER_DIR], "profiler.log", NULL);
    g_auto(GStrv) environment =
        g_environ_setenv(profiler_environment(), "TMPDIR", value[PLACEHOLDER_TMP], TRUE);
    const char *ready_text = profiler->adapter->ready.output;
    g_autofree char *awaited =
        ready_text ? placeholders_fill_text(ready_text, &profiler->values) : NULL;
    ChildSpec spec = {
        .argv = profiler->command,
        .environment = environment,
        .log_path = log,
        .awaited_text = awaited,
    };
    if (profiler_writes_to_stdout(profiler->adapter, profiler->mode))
        spec.stdout_path = value[PLACEHOLDER_PROFILE];
    profiler->started_us = g_get_monotonic_time();
    profiler->child = child_start(profiler->supervisor, &spec, error);
    return profiler->child != NULL;
}

bool profiler_is_ready(const Profiler *profiler, int64_t *wake_us)
{
    const Readiness *ready = &profiler->adapter->ready;
    if (ready->modes && !(ready->modes & profiler->mode))
        return true;
    int64_t delay_end_us = profiler->started_us + (int64_t)ready->delay_ms * 1000;
    if (g_get_monotonic_time() < delay_end_us) {
        *wake_us = MIN(*wake_us, delay_end_us);
        return false;
    }
    g_autofree char *file = ready->file ? ready_file(profiler) : NULL;
    return (!ready->output || profiler->child->said_awaited_text) &&
           (!file || access(file, F_OK) == 0);
}

char *profiler_describe_readiness(const Profiler *profiler)
{
    const Readiness *ready = &profiler->adapter->ready;
    if (ready->output && !profiler->child->said_awaited_text)
        return g_strdup_printf("print '%s'", profiler->child->awaited_text);
    g_autofree char *file = ready->file ? ready_file(profiler) : NULL;
    return file ? g_strdup_printf("make %s", file) : g_strdup("outlast its delay");
}

Patience profiler_patience(const Profiler *profiler)
{
    double seconds = profiler->adapter->timeout_ms / 1000.0;
    return seconds > 0 ? (Patience){seconds, seconds} : default_patience;
}

int profiler_stop_signal(const Profiler *profiler)
{
    return profiler->adapter->stop_signal ? profiler->adapter->stop_signal : SIGINT;
}

void profiler_stop(Profiler *profiler)
{
    profiler->was_told_to_stop |= !profiler->child->end.ended;
    child_signal(profiler->child, profiler_stop_signal(profiler));
}

bool profiler_has_failed(const Profiler *profiler)
{
    const Child *child = profiler->child;
    if (!child || !child->end.ended || child_succeeded(child))
        return false;
    int status = child->end.status;
    // A shell reports a death by signal N as status 128 + N.
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
    return !profiler->was_told_to_stop || signal_number != profiler_stop_signal(profiler);
}

char *profiler_log(const Profiler *profiler)
{
    g_autofree char *command = text_shell_command((const char *const *)profiler->command);
    g_autofree char *lines = profiler->child ? child_last_lines(profiler->child) : g_strdup("");
    return g_strconcat("$ ", command, *lines ? "\n" : "", lines, NULL);
}
