#include "harness/run/fastest_rate.h"

#include "harness/run/setup/machine.h"

#include <math.h>

static const double tolerance = 0.1;

// Samples a CPU second when it is asked for `hz`; 0 if it does not survive the control.
static double try_rate(Supervisor *supervisor, const RunSettings *settings, const Case *control,
                       unsigned hz)
{
    RunSettings trial = *settings;
    trial.only_tasks = NULL;
    trial.fails_fast = false;
    trial.sampling = adapter_sampling(settings->adapter, hz);
    trial.out = NULL;
    g_autoptr(GPtrArray) no_cases = g_ptr_array_new();
    g_autoptr(RunResult) run =
        runner_run(supervisor, &trial, control, no_cases, &(RunListener){0}, NULL);
    const CaseResult *result = run && run->cases->len > 0 ? run->cases->pdata[0] : NULL;
    if (!result || result->result == RESULT_BROKEN || !(result->cpu_seconds > 0))
        return 0;
    return result->samples / result->cpu_seconds;
}

static unsigned find_fastest(Supervisor *supervisor, const RunSettings *settings,
                             const Case *control)
{
    const Rates *hz = &settings->adapter->hz;
    double delivered = try_rate(supervisor, settings, control, hz->max);
    if (fabs(delivered / hz->max - 1) <= tolerance)
        return hz->max;
    unsigned tick = machine_tick_near(delivered);
    return tick > hz->ask && tick < hz->max ? tick : hz->ask;
}

void fastest_rate_choose(Supervisor *supervisor, RunSettings *settings, const Case *control)
{
    const Adapter *adapter = settings->adapter;
    if (adapter->hz.max <= adapter->hz.ask)
        return;
    settings->sampling = adapter_sampling(adapter, find_fastest(supervisor, settings, control));
    settings->has_sought_rate = true;
}
