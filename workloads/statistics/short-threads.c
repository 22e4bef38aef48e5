// One long thread works, and then hundreds or thousands in turn that each live half a millisecond.
// A timer or an event for each thread starts a whole period afresh, so it seldom fires in these,
// and their time vanishes from the profile.
#include "shares.h"

enum {
    LIFETIME_NS = 500000
};

static unsigned long brief_rounds = 100;
static uint64_t brief_total_ns;

FT_SPINNER(spin_in_long_thread)
FT_SPINNER(spin_in_brief_thread)

// Each thread corrects the number of rounds for the next.
static FT_FRAME void *brief_thread(void *unused)
{
    uint64_t start_ns = ft_cpu_ns();
    spin_in_brief_thread(brief_rounds);
    uint64_t took_ns = ft_cpu_ns() - start_ns;
    brief_total_ns += took_ns;
    brief_rounds = 1 + 2 * (uint64_t)brief_rounds * LIFETIME_NS / (LIFETIME_NS + took_ns);
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE_SHARE ("long", draw_share(), rounds)
        spin_in_long_thread(rounds);

    uint64_t budget_ns = (uint64_t)(draw_share() * (double)ft_phase_budget_ns()), threads = 0;
    for (; brief_total_ns < budget_ns; threads++)
        ft_thread_run(brief_thread, NULL);
    ft_phase_add("brief", brief_total_ns);
    FT_PROVE(brief_total_ns < threads * 2 * LIFETIME_NS, "the threads lived too long");
    ft_finish();
}
