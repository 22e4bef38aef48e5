#include "harness/model/check.h"

#include <math.h>

Check *check_new(void)
{
    Check *check = g_new(Check, 1);
    *check = (Check){.share = 1, .at_least = -INFINITY, .at_most = INFINITY};
    return check;
}

void check_free(Check *check)
{
    if (!check)
        return;
    g_free(check->name);
    g_free(check->cause);
    g_free(check->phase.name);
    g_free(check->fact.name);
    g_free(check->process.name);
    g_free(check->thread_name);
    pattern_free(check->stack);
    pattern_free(check->of);
    g_free(check);
}

CheckKind check_kind(const Check *check)
{
    return check->form == FORM_PHASE ? CHECK_KIND_PHASE
           : check->stack            ? CHECK_KIND_STACKS
                                     : CHECK_KIND_NUMBER;
}

bool check_is_on_samples(const Check *check)
{
    return check->stack != NULL;
}

bool check_is_on_counter(const Check *check)
{
    return !check_is_on_samples(check) && check->form != FORM_FACT;
}
