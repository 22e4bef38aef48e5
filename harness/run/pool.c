#include "harness/run/pool.h"

#include "harness/model/results_json.h"
#include "harness/run/attempt.h"
#include "harness/run/process/confinement.h"
#include "harness/run/process/job.h"
#include "lib/files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// How long an interrupted worker has to clean up. One that is reading a profile takes no signal.
enum {
    CLEAN_UP_US = 3 * G_USEC_PER_SEC
};

typedef struct {
    Supervisor *supervisor;
    const PoolListener *listener;
    const Batch *batch;
    pid_t pid;
    ChildEnd end;
    // Its lines are [task index, case] for a result, ["text"] for what runs, and those of job.h.
    int socket;
    enum {
        WORKS,
        HAS_LENT_ITS_JOB,
        WANTS_ITS_JOB,
        CLEANS_UP // which is mostly waiting for the disk, and needs no job
    } state;
    int start_errno;
    GString *unread;
    char *running;
    bool *reported; // for each task
    guint report_count;
} Worker;

static void send_message(const json_t *message, int socket)
{
    g_autofree char *text = json_dumps(message, JSON_COMPACT);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    files_write_all(socket, line, strlen(line));
}

static void send_running(const char *running, void *socket)
{
    json_auto_t *message = json_pack("[s]", running);
    send_message(message, *(int *)socket);
}

static void send_result(guint task_index, const CaseResult *result, void *socket)
{
    json_auto_t *message = json_pack("[io]", task_index, results_json_from_case(result));
    send_message(message, *(int *)socket);
}

static bool confine(const Batch *batch, int socket)
{
    const Task *first = batch->tasks->pdata[0];
    g_autoptr(GError) error = NULL;
    if (!first->mode || confinement_enter_worker(batch->settings->adapter, first->mode, &error))
        return true;
    for (guint i = 0; i < batch->tasks->len; i++) {
        g_autoptr(CaseResult) result = attempt_unrun_result(batch->tasks->pdata[i], batch->settings,
                                                            RESULT_BROKEN, error->message);
        send_result(i, result, &socket);
    }
    return false;
}

static _Noreturn void work(const Batch *batch, pid_t parent, int socket)
{
    // In a group of its own, it outlives a SIGKILL to the run's group and can clean up.
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    job_begin(socket);
    Supervisor *supervisor =
        getppid() == parent && confine(batch, socket) ? supervisor_new(NULL) : NULL;
    if (supervisor)
        batch_run(batch, supervisor, &(BatchListener){send_running, send_result, &socket});
    supervisor_free(supervisor);
    fflush(stdout);
    _exit(EXIT_SUCCESS);
}

static void report(Worker *worker, guint task_index, CaseResult *result)
{
    worker->reported[task_index] = true;
    if (++worker->report_count == worker->batch->tasks->len)
        worker->state = CLEANS_UP;
    worker->listener->finished(worker->batch->tasks->pdata[task_index], result,
                               worker->listener->data);
}

static void take_line(Worker *worker, size_t length)
{
    if (g_str_has_prefix(worker->unread->str, JOB_LENT))
        worker->state = HAS_LENT_ITS_JOB;
    if (g_str_has_prefix(worker->unread->str, JOB_WANTED))
        worker->state = WANTS_ITS_JOB;
    json_auto_t *message = json_loadb(worker->unread->str, length, 0, NULL);
    json_int_t index = json_integer_value(json_array_get(message, 0));
    const json_t *entry = json_array_get(message, 1);
    CaseResult *result = entry ? results_json_to_case(entry, "a worker", NULL) : NULL;
    if (result)
        report(worker, index, result);
    const char *running = json_string_value(json_array_get(message, 0));
    if (running) {
        g_free(worker->running);
        worker->running = g_strdup(running);
    }
    g_string_erase(worker->unread, 0, (gssize)length + 1);
}

static void read_results(void *data)
{
    Worker *worker = data;
    char bytes[65536];
    ssize_t size = read(worker->socket, bytes, sizeof bytes);
    if (size <= 0) {
        supervisor_unwatch(worker->supervisor, &worker->socket);
        return;
    }
    g_string_append_len(worker->unread, bytes, size);
    for (const char *end; (end = strchr(worker->unread->str, '\n'));)
        take_line(worker, end - worker->unread->str);
}

static Worker *worker_start(Supervisor *supervisor, const Batch *batch,
                            const PoolListener *listener)
{
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){supervisor,
                       listener,
                       batch,
                       .socket = -1,
                       .running = g_strdup(((const Task *)batch->tasks->pdata[0])->entry->id),
                       .unread = g_string_new(NULL),
                       .reported = g_new0(bool, batch->tasks->len)};
    pid_t parent = getpid();
    int ends[2] = {-1, -1};
    fflush(NULL);
    worker->pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (worker->pid == 0) {
        close(ends[0]);
        work(batch, parent, ends[1]);
    }
    worker->start_errno = worker->pid < 0 ? errno : 0;
    worker->end.ended = worker->pid < 0;
    worker->socket = ends[0];
    if (worker->socket >= 0) {
        close(ends[1]);
        supervisor_watch(supervisor, worker->socket, read_results, worker);
    }
    supervisor_expect(supervisor, worker->pid, &worker->end);
    return worker;
}

static void report_lost_tasks(Worker *worker)
{
    int status = worker->end.status;
    g_autofree char *reason = g_strdup_printf("the harness's worker process %s: %s",
                                              worker->start_errno ? "did not start" : "died",
                                              worker->start_errno ? g_strerror(worker->start_errno)
                                              : WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status))
                                                                    : "it was told to end");
    const Batch *batch = worker->batch;
    for (guint i = 0; i < batch->tasks->len; i++)
        if (!worker->reported[i])
            report(worker, i,
                   attempt_unrun_result(batch->tasks->pdata[i], batch->settings, RESULT_BROKEN,
                                        reason));
}

static void worker_free(gpointer data)
{
    Worker *worker = data;
    supervisor_forget(worker->supervisor, &worker->end);
    supervisor_unwatch(worker->supervisor, &worker->socket);
    g_string_free(worker->unread, TRUE);
    g_free(worker->running);
    g_free(worker->reported);
    g_free(worker);
}

static void retire_finished(GPtrArray *workers)
{
    for (guint i = workers->len; i-- > 0;) {
        Worker *worker = workers->pdata[i];
        if (!worker->end.ended || worker->socket >= 0)
            continue;
        if (!supervisor_interruption(worker->supervisor))
            report_lost_tasks(worker);
        g_ptr_array_remove_index(workers, i);
    }
}

static void tell_what_runs(const GPtrArray *workers, const PoolListener *listener)
{
    g_autoptr(GString) running = g_string_new(NULL);
    for (guint i = 0; i < workers->len; i++) {
        const Worker *worker = workers->pdata[i];
        if (worker->state != CLEANS_UP)
            g_string_append_printf(running, "%s%s", running->len ? ", " : "", worker->running);
    }
    if (running->len > 0)
        listener->changed(running->str, listener->data);
}

// Gives free jobs to those that want theirs back, and returns how many are left.
static unsigned hand_out_jobs(const GPtrArray *workers, unsigned jobs)
{
    unsigned left = jobs;
    for (guint i = 0; i < workers->len; i++)
        left -= ((const Worker *)workers->pdata[i])->state == WORKS;
    for (guint i = 0; i < workers->len && left > 0; i++) {
        Worker *worker = workers->pdata[i];
        if (worker->state == WANTS_ITS_JOB) {
            send(worker->socket, "", 1, MSG_NOSIGNAL);
            worker->state = WORKS;
            left--;
        }
    }
    // One job means one case at a time, whatever it does.
    return jobs == 1 && workers->len > 0 ? 0 : left;
}

static void interrupt_workers(Supervisor *supervisor, GPtrArray *workers)
{
    for (guint i = 0; i < workers->len; i++) {
        const Worker *worker = workers->pdata[i];
        if (!worker->end.ended)
            kill(worker->pid, SIGTERM);
    }
    int64_t end_us = g_get_monotonic_time() + CLEAN_UP_US;
    while (workers->len > 0 && g_get_monotonic_time() < end_us) {
        supervisor_wait(supervisor, end_us);
        retire_finished(workers);
    }
}

void pool_run(Supervisor *supervisor, const GPtrArray *batches, unsigned jobs,
              const PoolListener *listener)
{
    g_autoptr(GPtrArray) workers = g_ptr_array_new_with_free_func(worker_free);
    guint next = 0;
    while (!supervisor_interruption(supervisor) && !listener->gives_up(listener->data) &&
           (next < batches->len || workers->len > 0)) {
        for (unsigned left = hand_out_jobs(workers, jobs); left > 0 && next < batches->len; left--)
            g_ptr_array_add(workers, worker_start(supervisor, batches->pdata[next++], listener));
        retire_finished(workers);
        if (workers->len == 0)
            continue;
        tell_what_runs(workers, listener);
        supervisor_wait(supervisor, NO_DEADLINE);
        retire_finished(workers);
    }
    interrupt_workers(supervisor, workers);
    supervisor_end_all(supervisor);
}
