#include "harness/run/control.h"

// No timer fires this often, so a count that implies it is not one of samples.
static const double implausible_hz = 200000;

// The rate at which the control's stack was really sampled, if that is all that is wrong; else 0.
static double find_other_rate(const CaseResult *control, unsigned hz)
{
    double rate = 0;
    for (guint i = 0; i < control->checks->len; i++) {
        const CheckResult *check = control->checks->pdata[i];
        // The control's first check on samples is that of its phase.
        if (check->on_samples && rate == 0) {
            if (check->result == RESULT_PASS || !(check->observed > 0 && check->expected > 0))
                return 0;
            rate = hz * check->observed / check->expected;
        } else if (check->result == RESULT_FAIL) {
            return 0;
        }
    }
    return rate;
}

static void append_cause(GString *message, const CaseResult *control, const Adapter *adapter)
{
    double rate = find_other_rate(control, adapter->hz);
    if (rate > implausible_hz) {
        g_string_append(message, "\nIts counts look like times, not numbers of samples.");
    } else if (rate > 0) {
        g_string_append_printf(message,
                               "\nIt delivered about %.0f samples a CPU second, not %u. If that is "
                               "its rate, set `hz: %.0f` in the adapter, or pass --hz %.0f.",
                               rate, adapter->hz, rate, rate);
    }
    for (guint i = 0; i < control->checks->len; i++) {
        CheckResult *check = control->checks->pdata[i];
        if (check->result == RESULT_FAIL)
            check->result = RESULT_BROKEN;
    }
}

bool control_accept(CaseResult *control, const Adapter *adapter)
{
    if (control->result == RESULT_PASS)
        return true;
    GString *message = g_string_new(NULL);
    g_string_printf(message, "%s cannot profile the control%s%s%s, so no case was judged.",
                    adapter->name, control->mode ? " in " : "", control->mode ? control->mode : "",
                    control->mode ? " mode" : "");
    if (control->message)
        g_string_append_printf(message, "\n%s", control->message);
    append_cause(message, control, adapter);
    g_free(control->message);
    control->message = g_string_free(message, FALSE);
    control->result = RESULT_BROKEN;
    return false;
}
