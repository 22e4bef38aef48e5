// Keeping count of what the truth will say.
#include "ledger.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void add_to_table(FtTable *table, const char *name, FtEntry more)
{
    size_t size = strlen(name) + 1;
    FT_PROVE(size <= FT_NAME_SIZE, "the name '%s' is too long", name);
    ft_lock();
    int index = 0;
    while (index < table->count && strcmp(table->entries[index].name, name) != 0)
        index++;
    if (index < FT_MAX_ENTRIES) {
        if (index == table->count)
            memcpy(table->entries[table->count++].name, name, size);
        table->entries[index].value += more.value;
        table->entries[index].warmup_ns += more.warmup_ns;
        table->entries[index].wall_ns += more.wall_ns;
        table->entries[index].lacks_wall |= more.lacks_wall;
    }
    ft_unlock();
    FT_PROVE(index < FT_MAX_ENTRIES, "more than %d phases or facts", FT_MAX_ENTRIES);
}

// A few thread ids let a profile that has no pids be told from one of another run.
static void note_this_thread(void)
{
    if (ft_shared->tid_count == FT_MAX_TIDS)
        return;
    pid_t tid = (pid_t)syscall(SYS_gettid);
    ft_lock();
    int index = 0;
    while (index < ft_shared->tid_count && ft_shared->tids[index] != tid)
        index++;
    if (index == ft_shared->tid_count && index < FT_MAX_TIDS)
        ft_shared->tids[ft_shared->tid_count++] = tid;
    ft_unlock();
}

FtThread *ft_thread_add(void)
{
    FtThread thread = {.pid = getpid(), .tid = (pid_t)syscall(SYS_gettid)};
    ft_lock();
    int index = ft_shared->thread_count++;
    FtThread *entry = index < FT_MAX_THREADS ? &ft_shared->threads[index] : NULL;
    if (entry)
        *entry = thread;
    ft_unlock();
    return entry;
}

static int64_t clock_ns(clockid_t clock)
{
    struct timespec now;
    FT_CHECK(clock_gettime(clock, &now) == 0);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

FtMoment ft_now(void)
{
    return (FtMoment){clock_ns(CLOCK_REALTIME), clock_ns(CLOCK_MONOTONIC)};
}

void ft_note_work(void)
{
    FtMoment now = ft_now();
    ft_lock();
    if (ft_shared->work_began.real_ns == 0)
        ft_shared->work_began = now;
    ft_shared->work_ended = now;
    ft_unlock();
}

static void add_to_phase(const char *phase, FtEntry more)
{
    FT_PROVE(ft_shared->gate_passed, "the phase '%s' ran before ft_gate", phase);
    add_to_table(&ft_shared->phases, phase, more);
    note_this_thread();
    ft_note_work();
    ft_progress();
}

void ft_phase_add(const char *phase, uint64_t cpu_ns)
{
    add_to_phase(phase, (FtEntry){.value = (int64_t)cpu_ns, .lacks_wall = true});
}

void ft_phase_add_timed(const char *phase, uint64_t cpu_ns, int64_t wall_ns)
{
    add_to_phase(phase, (FtEntry){.value = (int64_t)cpu_ns, .wall_ns = wall_ns});
}

void ft_note_finish(void)
{
    struct rusage children;
    FT_CHECK(getrusage(RUSAGE_CHILDREN, &children) == 0);
    struct timeval used;
    timeradd(&children.ru_utime, &children.ru_stime, &used);
    ft_shared->lifetime_cpu_ns = clock_ns(CLOCK_PROCESS_CPUTIME_ID) +
                                 used.tv_sec * INT64_C(1000000000) + used.tv_usec * INT64_C(1000);
    ft_shared->finished = ft_now();
}

void ft_fact(const char *name, int64_t amount)
{
    add_to_table(&ft_shared->facts, name, (FtEntry){.value = amount});
}

void ft_process_add(const char *role, pid_t pid)
{
    ft_lock();
    int index = ft_shared->process_count;
    if (index < FT_MAX_PROCESSES) {
        snprintf(ft_shared->processes[index].role, FT_NAME_SIZE, "%s", role);
        ft_shared->processes[index].pid = pid;
        ft_shared->process_count++;
    }
    ft_unlock();
    FT_PROVE(index < FT_MAX_PROCESSES, "more than %d processes", FT_MAX_PROCESSES);
    ft_progress();
}

void ft_warm_up_add(const char *phase, uint64_t cpu_ns)
{
    if (phase)
        add_to_table(&ft_shared->phases, phase, (FtEntry){.warmup_ns = (int64_t)cpu_ns});
    ft_lock();
    ft_shared->warmup_ns += (int64_t)cpu_ns;
    ft_unlock();
}
