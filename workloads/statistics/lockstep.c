// The program keeps time with the profiler: of each sampling period, it spends the first 70% in one
// function and the rest in another, as a game does with its frames. A profiler whose period never
// varies lands on the same side every time.
//
// The period is the one at which the program is really interrupted, so a clock that is a little
// fast or slow does not escape. Where there is no such period, it is the one that was asked for.
#include "interruptions.h"
#include "shares.h"

enum {
    PERIODS_IN_A_ROW = 16
};

static uint64_t period_ns;
static uint64_t place_ns, read_at_ns; // how far into a period the beats are, and since when

// False at a pause, which counts for neither beat. The spin keeps the clock's own code, through
// which not every profiler can unwind, out of sight.
static FT_FRAME bool spin_until(uint64_t end_ns)
{
    while (place_ns < end_ns) {
        FT_SPIN(4);
        uint64_t before_ns = read_at_ns;
        read_at_ns = now_ns();
        if (read_at_ns - before_ns > SHORTEST_PAUSE_NS)
            return false;
        place_ns += read_at_ns - before_ns;
    }
    return true;
}

static FT_FRAME bool long_beat(void)
{
    return spin_until(period_ns * 7 / 10);
}

static FT_FRAME bool short_beat(void)
{
    return spin_until(period_ns);
}

static FT_FRAME void keep_in_step(void)
{
    for (int i = 0; i < PERIODS_IN_A_ROW && long_beat() && short_beat(); i++)
        place_ns -= period_ns;
}

// Waits so that the clock will strike in the middle of the long beat. The beats then go on from
// where they were, so their shares stay exact.
static void fall_into_step(void)
{
    uint64_t struck_ns = await_clock_ns(period_ns);
    uint64_t resume_ns = struck_ns + (place_ns + period_ns * 65 / 100) % period_ns;
    while ((read_at_ns = now_ns()) < resume_ns)
        continue;
}

static FT_FRAME void at_nominal_period(unsigned long rounds)
{
    while (rounds--)
        keep_in_step();
}

static FT_FRAME void at_real_period(bool is_fixed, unsigned long rounds)
{
    while (rounds--) {
        if (is_fixed)
            fall_into_step();
        keep_in_step();
    }
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    period_ns = 1000000000 / ft_hz();
    ft_gate();
    FT_PHASE ("in-step", rounds)
        at_nominal_period(rounds);

    uint64_t fixed_ns = find_fixed_period_ns(period_ns);
    ft_fact("fixed_period_ns", (int64_t)fixed_ns);
    period_ns = fixed_ns ? fixed_ns : period_ns;
    FT_PHASE_SHARE ("following", 2 * draw_share(), rounds)
        at_real_period(fixed_ns != 0, rounds);
    ft_finish();
}
