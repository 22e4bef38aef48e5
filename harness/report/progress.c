#include "harness/report/progress.h"

#include <glib.h>
#include <math.h>

enum {
    FEWEST_CASES = 3,
    FEWEST_SECONDS = 5,
    SECONDS_BETWEEN_LINES = 30,
};

static unsigned cases_left(RunProgress progress)
{
    return progress.total - MIN(progress.done, progress.total);
}

// At the pace so far. NAN while there is too little to go by, or nothing left.
static double progress_seconds_left(RunProgress progress)
{
    if (progress.done < FEWEST_CASES || progress.seconds < FEWEST_SECONDS || !cases_left(progress))
        return NAN;
    return progress.seconds / progress.done * cases_left(progress);
}

char *progress_text(RunProgress progress)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "[%u/%u] %u left", progress.done, progress.total, cases_left(progress));
    double seconds = progress_seconds_left(progress);
    if (seconds > 90)
        g_string_append_printf(text, ", about %.0f min", round(seconds / 60));
    else if (!isnan(seconds))
        g_string_append_printf(text, ", about %.0f s", 5 * ceil(seconds / 5));
    return g_string_free(text, FALSE);
}

bool progress_is_due_in_log(RunProgress progress, double logged_seconds)
{
    return cases_left(progress) > 0 && progress.seconds - logged_seconds >= SECONDS_BETWEEN_LINES;
}
