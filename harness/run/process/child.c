#include "harness/run/process/child.h"

#include "harness/run/process/file_limit.h"
#include "harness/run/process/log_excerpt.h"
#include "harness/run/process/name_trimmer.h"
#include "lib/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOG_LIMIT_BYTES = 1 << 20,
    HEAD_BYTES = 32768,
    TAIL_BYTES = 4096,
    PIPE_BYTES = 65536
};

typedef struct {
    Child *child;
    int pipe, file;
    uint64_t size, limit;
    GString *head, *tail;
    NameTrimmer *trimmer; // NULL for a log
} ChildOutput;

struct Child {
    Supervisor *supervisor;
    pid_t pid; // and its session and process group
    ChildEnd end;
    char *end_text; // made when it is first asked for
    char *awaited_text;
    bool said_awaited_text;
    int write_errno;        // why its output could not be saved, or 0
    uint64_t printed_bytes; // of `data`, before it is trimmed
    ChildOutput log, data;  // `data` is what goes to `stdout_path`
};

static void keep_output(ChildOutput *output, const char *bytes, size_t size)
{
    Child *child = output->child;
    uint64_t room = output->limit - MIN(output->size, output->limit);
    if (output->file >= 0 && !files_write_all(output->file, bytes, MIN(size, room)))
        child->write_errno = errno;
    output->size += size;
    g_string_append_len(output->head, bytes, (gssize)MIN(size, HEAD_BYTES - output->head->len));

    GString *tail = g_string_append_len(output->tail, bytes, (gssize)size);
    if (child->awaited_text && !child->said_awaited_text)
        child->said_awaited_text =
            memmem(tail->str, tail->len, child->awaited_text, strlen(child->awaited_text)) != NULL;
    if (tail->len > TAIL_BYTES)
        g_string_erase(tail, 0, (gssize)(tail->len - TAIL_BYTES));
}

// With no bytes, keeps what the trimmer has held back.
static void keep_trimmed_output(ChildOutput *output, const char *bytes, size_t size)
{
    g_autoptr(GString) kept = g_string_sized_new(size);
    output->child->printed_bytes += size;
    if (size > 0)
        name_trimmer_feed(output->trimmer, bytes, size, kept);
    else
        name_trimmer_flush(output->trimmer, kept);
    keep_output(output, kept->str, kept->len);
}

// One read takes all that a pipe can hold, and a flood cannot keep us here.
static void read_output(void *data)
{
    ChildOutput *output = data;
    char bytes[PIPE_BYTES];
    ssize_t size = output->pipe < 0 ? -1 : read(output->pipe, bytes, sizeof bytes);
    if (size > 0)
        (output->trimmer ? keep_trimmed_output : keep_output)(output, bytes, size);
    else if (size == 0)
        supervisor_unwatch(output->child->supervisor, &output->pipe);
}

// Returns the end of the pipe that the child writes to, or -1.
static int open_output(ChildOutput *output, const char *path, int flags, GError **error)
{
    if (path) {
        output->file = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC | flags, 0666);
        if (output->file < 0) {
            error_system(error, "cannot write %s", path);
            return -1;
        }
    }
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        error_system(error, "cannot make a pipe");
        return -1;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    output->pipe = ends[0];
    supervisor_watch(output->child->supervisor, output->pipe, read_output, output);
    return ends[1];
}

// Runs between fork and exec. The harness has no threads, so any function is safe here.
static void prepare_child(gpointer cgroup_procs)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    supervisor_restore_defaults();
    file_limit_impose();
    if (!cgroup_procs)
        return;
    int fd = open(cgroup_procs, O_WRONLY | O_CLOEXEC);
    if (fd < 0 || write(fd, "0", 1) != 1) {
        g_printerr("cannot join %s: %s\n", (char *)cgroup_procs, g_strerror(errno));
        _exit(126);
    }
}

static bool spawn(Child *child, const ChildSpec *spec, int stdout_fd, int stderr_fd, GError **error)
{
    g_autofree char *cgroup_procs =
        spec->cgroup ? g_build_filename(spec->cgroup, "cgroup.procs", NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    if (g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)spec->argv,
                                         (const char *const *)spec->environment,
                                         G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH |
                                             G_SPAWN_SEARCH_PATH_FROM_ENVP | G_SPAWN_CLOEXEC_PIPES,
                                         prepare_child, cgroup_procs, -1, stdout_fd, stderr_fd,
                                         NULL, NULL, 0, &child->pid, NULL, NULL, NULL, &cause))
        return true;
    if (g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return error_input(error, "%s is not installed: %s", spec->argv[0],
                           strchr(spec->argv[0], '/') ? "there is no such file"
                                                      : "no folder of PATH holds it");
    return error_input(error, "%s", cause->message);
}

Child *child_start(Supervisor *supervisor, const ChildSpec *spec, GError **error)
{
    g_autoptr(Child) child = g_new0(Child, 1);
    child->supervisor = supervisor;
    child->awaited_text = g_strdup(spec->awaited_text);
    child->log = (ChildOutput){
        child, -1, -1, 0, LOG_LIMIT_BYTES, g_string_new(NULL), g_string_new(NULL), NULL};
    child->data = (ChildOutput){child,
                                -1,
                                -1,
                                0,
                                file_limit_bytes(),
                                g_string_new(NULL),
                                g_string_new(NULL),
                                name_trimmer_new()};

    int log_fd = open_output(&child->log, spec->log_path, O_APPEND, error);
    if (log_fd < 0)
        return NULL;
    int data_fd =
        spec->stdout_path ? open_output(&child->data, spec->stdout_path, O_TRUNC, error) : log_fd;
    bool started = data_fd >= 0 && spawn(child, spec, data_fd, log_fd, error);
    close(log_fd);
    if (data_fd >= 0 && data_fd != log_fd)
        close(data_fd);
    if (!started)
        return NULL;
    supervisor_expect(supervisor, child->pid, &child->end);
    return g_steal_pointer(&child);
}

static void close_output(ChildOutput *output)
{
    supervisor_unwatch(output->child->supervisor, &output->pipe);
    if (output->file >= 0)
        close(output->file);
    name_trimmer_free(output->trimmer);
    g_string_free(output->head, TRUE);
    g_string_free(output->tail, TRUE);
}

void child_free(Child *child)
{
    if (!child)
        return;
    supervisor_forget(child->supervisor, &child->end);
    close_output(&child->log);
    close_output(&child->data);
    g_free(child->awaited_text);
    g_free(child->end_text);
    g_free(child);
}

void child_signal(const Child *child, int number)
{
    // Once the child is reaped, its id may be somebody else's.
    if (!child->end.ended)
        kill(-child->pid, number);
}

bool child_group_lives(const Child *child)
{
    return kill(-child->pid, 0) == 0;
}

void child_read_rest(Child *child)
{
    read_output(&child->log);
    read_output(&child->data);
    keep_trimmed_output(&child->data, NULL, 0);
}

void child_abandon(Child *child)
{
    supervisor_forget(child->supervisor, &child->end);
    child_read_rest(child);
}

pid_t child_pid(const Child *child)
{
    return child->pid;
}

bool child_has_ended(const Child *child)
{
    return child->end.ended;
}

bool child_succeeded(const Child *child)
{
    return child->end.ended && child->end.status == 0;
}

bool child_died_of(const Child *child, int signal_number)
{
    int status = child->end.status;
    // A shell reports a death by signal N as status 128 + N.
    return child->end.ended &&
           (WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128) == signal_number;
}

static char *describe_status(int status)
{
    if (WIFEXITED(status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
    const char *name = sigabbrev_np(WTERMSIG(status));
    return name ? g_strdup_printf("was killed by SIG%s", name)
                : g_strdup_printf("was killed by signal %d", WTERMSIG(status));
}

const char *child_end(const Child *child)
{
    if (child->end.ended && !child->end_text)
        ((Child *)child)->end_text = describe_status(child->end.status);
    return child->end_text;
}

bool child_said_awaited_text(const Child *child)
{
    return child->said_awaited_text;
}

uint64_t child_data_bytes(const Child *child)
{
    return child->printed_bytes;
}

uint64_t child_flood_bytes(const Child *child)
{
    return child->log.size > child->log.limit ? child->log.size : 0;
}

bool child_output_was_saved(const Child *child, const char *name, GError **error)
{
    errno = child->write_errno;
    return errno == 0 || error_system(error, "cannot save the output of %s", name);
}

char *child_output(const Child *child)
{
    return g_strchomp(g_utf8_make_valid(child->log.tail->str, (gssize)child->log.tail->len));
}

char *child_last_lines(const Child *child)
{
    g_autofree char *start = g_utf8_make_valid(child->log.head->str, (gssize)child->log.head->len);
    g_autofree char *end = child_output(child);
    return log_excerpt(g_strchomp(start), end);
}
