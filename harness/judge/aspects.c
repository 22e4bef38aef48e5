#include "harness/judge/aspects.h"

#include "harness/judge/inspection.h"
#include "harness/judge/stack_aspects.h"
#include "harness/judge/value_aspects.h"

// Each is defined in the file that inspects it. They appear in results in this order.
const Aspect *const aspects[] = {
    // ---- Stacks
    &entry_point_aspect,
    &call_chain_aspect,
    &kernel_stack_aspect,
    &source_lines_aspect,

    // ---- The profile's own values
    &period_aspect,
    &times_aspect,
    &thread_ids_aspect,
    &mappings_aspect,

    NULL,
};

static bool is_selected(const Aspect *aspect, const JudgeSettings *settings)
{
    if (settings->only_check)
        return g_str_equal(settings->only_check, aspect->name);
    // The other cases depend on whether the control has lines, whichever aspect is selected.
    return !settings->only_aspect || g_str_equal(settings->only_aspect, aspect->name) ||
           aspect == &source_lines_aspect;
}

void aspects_open(GPtrArray *verdicts, const Expectation *expectation G_GNUC_UNUSED,
                  const JudgeSettings *settings)
{
    // The aspects have a risk of their own to share, so that they cost the other checks no power.
    unsigned selected = 0;
    for (const Aspect *const *aspect = aspects; *aspect; aspect++)
        selected += is_selected(*aspect, settings);
    for (const Aspect *const *aspect = aspects; *aspect; aspect++) {
        if (!is_selected(*aspect, settings))
            continue;
        Verdict *verdict = inspection_add(verdicts, *aspect, selected);
        if (settings->known_faults && g_strv_contains(settings->known_faults, verdict->name))
            verdict_give_up(verdict, RESULT_SKIP,
                            "not judged again, as it has failed in the control");
    }
}

bool aspects_has(const char *name)
{
    for (const Aspect *const *aspect = aspects; *aspect; aspect++)
        if (g_str_equal(name, (*aspect)->name))
            return true;
    return false;
}
