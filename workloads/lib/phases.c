// Pacing and timing work by the CPU clock of the thread that does it.
#include "phases.h"

#include "ledger.h"
#include "state.h"

#include <time.h>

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

_Static_assert(sizeof(FtPace) <= 7 * sizeof(uint64_t), "rust/flametest.rs has a copy of FtPace");

uint64_t ft_cpu_ns(void)
{
    struct timespec now;
    FT_CHECK(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0);
    return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

FtPace ft_pace_begin(const char *phase, double share)
{
    uint64_t budget_ns = (uint64_t)(share * (double)ft_phase_budget_ns());
    ft_note_work();
    return (FtPace){.phase = phase,
                    .budget_ns = budget_ns,
                    .wall_start_ns = ft_now().monotonic_ns,
                    .running = true};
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
    ft_phase_add_timed(pace->phase, pace->last_ns - pace->start_ns,
                       ft_now().monotonic_ns - pace->wall_start_ns);
    pace->running = false;
}

// The judge knows warm-up samples by this function's name.
static FT_FRAME void ft_warm_up_for(uint64_t cpu_ms, const char *phase,
                                    void (*work)(unsigned long rounds))
{
    FtPace pace = {.budget_ns = cpu_ms * 1000000};
    if (pace.budget_ns == 0)
        return;
    for (unsigned long rounds; (rounds = ft_pace_next(&pace)) != 0;)
        work(rounds);
    ft_warm_up_add(phase, pace.last_ns - pace.start_ns);
}

void ft_warm_up(const char *phase, void (*work)(unsigned long rounds))
{
    ft_warm_up_for(ft_shared->options.warmup_ms, phase, work);
}

static FT_FRAME void ft_warm_up_spin(unsigned long rounds)
{
    FT_SPIN(rounds);
}

void ft_warm_up_process(void)
{
    ft_warm_up(NULL, ft_warm_up_spin);
}

void ft_warm_up_early(void)
{
    ft_warm_up_for(ft_shared->options.early_warmup_ms, NULL, ft_warm_up_spin);
}

void ft_no_warm_up(void)
{
    ft_shared->options.warmup_ms = ft_shared->options.early_warmup_ms = 0;
    ft_shared->has_no_warm_up = true;
}
