// The time that the profiler takes from the workload.
#include "gauge.h"

#include "gauge_loop.h"
#include "ledger.h"
#include "state.h"

static double period_ns(void)
{
    return 1e9 / ft_hz();
}

FT_FRAME void ft_warm_up_gauge(void)
{
    if (!*ft_shared->options.gate_out || ft_shared->has_no_warm_up)
        return;
    uint64_t start_ns = ft_cpu_ns();
    double share = gauge_typical(period_ns(), period_ns()).share;
    ft_warm_up_add(NULL, ft_cpu_ns() - start_ns);
    ft_fact(FT_FACT_TAKEN_AT_GATE, (int64_t)(share * FT_PARTS_OF_A_SHARE));
}

FT_FRAME double ft_gauge(uint64_t window_ns)
{
    return gauge_watch((double)window_ns, period_ns()).share;
}
