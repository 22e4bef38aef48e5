#include "harness/run/process/job.h"

#include "lib/files.h"

#include <string.h>
#include <unistd.h>

// They belong to the process.
static int pool = -1;
static bool is_lent;

void job_begin(int socket)
{
    pool = socket;
}

void job_lend(void)
{
    if (pool >= 0 && !is_lent)
        is_lent = files_write_all(pool, JOB_LENT, strlen(JOB_LENT));
}

// If the pool has gone instead of answering, an interruption follows.
static void take_answer(void *data G_GNUC_UNUSED)
{
    is_lent = read(pool, &(char){0}, 1) < 0;
}

void job_reclaim(Supervisor *supervisor)
{
    if (!is_lent || !files_write_all(pool, JOB_WANTED, strlen(JOB_WANTED)))
        return;
    int answers = dup(pool);
    supervisor_watch(supervisor, answers, take_answer, NULL);
    while (is_lent && answers >= 0 && supervisor_wait(supervisor, NO_DEADLINE))
        continue;
    supervisor_unwatch(supervisor, &answers);
}
