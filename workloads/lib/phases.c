// Pacing and timing work by the CPU clock of the thread that does it.
#include "state.h"

#include <stdio.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// Reading its CPU clock lets the kernel switch a thread out between ticks. On a busy machine a
// thread that does so often is rarely running at a tick, and tick-driven profilers miss it.
enum {
    CLOCK_READ_INTERVAL_NS = 40 * 1000 * 1000
};

// The cost of a round is learnt from ever longer trials, each at most this many times the last.
enum {
    MAX_GROWTH = 32,
    MAX_ROUNDS = 1 << 30
};

uint64_t ft_cpu_ns(void)
{
    struct timespec now;
    FT_CHECK(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0);
    return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

uint64_t ft_phase_budget_ns(void)
{
    return ft_shared->options.cpu_ms * 1000000;
}

unsigned ft_hz(void)
{
    return ft_shared->options.hz;
}

void ft_progress(void)
{
    atomic_fetch_add_explicit(&ft_shared->progress, 1, memory_order_relaxed);
}

// splitmix64, which is the same under every libc.
double ft_random(double low, double high)
{
    ft_lock();
    uint64_t bits = ft_shared->random_state += 0x9e3779b97f4a7c15;
    ft_unlock();
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return low + (high - low) * (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

static void add_to_table(FtTable *table, const char *name, int64_t value, int64_t warmup_ns)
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
        table->entries[index].value += value;
        table->entries[index].warmup_ns += warmup_ns;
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

void ft_phase_add(const char *phase, uint64_t cpu_ns)
{
    FT_PROVE(ft_shared->gate_passed, "the phase '%s' ran before ft_gate", phase);
    add_to_table(&ft_shared->phases, phase, (int64_t)cpu_ns, 0);
    note_this_thread();
    ft_progress();
}

void ft_fact(const char *name, int64_t amount)
{
    add_to_table(&ft_shared->facts, name, amount, 0);
}

FtPace ft_pace_begin(const char *phase, double share)
{
    uint64_t budget_ns = (uint64_t)(share * (double)ft_phase_budget_ns());
    return (FtPace){.phase = phase, .budget_ns = budget_ns, .running = true};
}

unsigned long ft_pace_next(FtPace *pace)
{
    uint64_t now_ns = ft_cpu_ns();
    uint64_t took_ns = now_ns - pace->last_ns;
    pace->last_ns = now_ns;
    ft_progress();
    if (pace->rounds == 0) {
        pace->start_ns = now_ns;
        return pace->rounds = 1;
    }
    uint64_t used_ns = now_ns - pace->start_ns;
    if (used_ns >= pace->budget_ns)
        return 0;

    // Aiming a little past the end saves a tail of ever shorter steps.
    uint64_t step_ns = pace->budget_ns - used_ns + pace->budget_ns / 100;
    if (step_ns > CLOCK_READ_INTERVAL_NS)
        step_ns = CLOCK_READ_INTERVAL_NS;
    double growth = took_ns * MAX_GROWTH > step_ns ? (double)step_ns / (double)took_ns : MAX_GROWTH;
    double rounds = (double)pace->rounds * growth + 1;
    return pace->rounds = rounds < MAX_ROUNDS ? (unsigned long)rounds : MAX_ROUNDS;
}

void ft_pace_end(FtPace *pace)
{
    ft_phase_add(pace->phase, pace->last_ns - pace->start_ns);
    pace->running = false;
}

// The judge knows warm-up samples by this function's name.
FT_FRAME void ft_warm_up(const char *phase, void (*work)(unsigned long rounds))
{
    FtPace pace = {.budget_ns = ft_shared->options.warmup_ms * 1000000};
    if (pace.budget_ns == 0)
        return;
    for (unsigned long rounds; (rounds = ft_pace_next(&pace)) != 0;)
        work(rounds);
    int64_t used_ns = (int64_t)(pace.last_ns - pace.start_ns);
    if (phase)
        add_to_table(&ft_shared->phases, phase, 0, used_ns);
    ft_lock();
    ft_shared->warmup_ns += used_ns;
    ft_unlock();
}

static FT_FRAME void ft_warm_up_spin(unsigned long rounds)
{
    FT_SPIN(rounds);
}

void ft_warm_up_process(void)
{
    ft_warm_up(NULL, ft_warm_up_spin);
}

void ft_no_warm_up(void)
{
    ft_shared->options.warmup_ms = 0;
}
