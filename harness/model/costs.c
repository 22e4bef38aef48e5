#include "harness/model/costs.h"

#include <math.h>

// With three digits, and no exponent.
static char *format_amount(double amount, const char *unit)
{
    int decimals = fabs(amount) >= 100 || amount == round(amount) ? 0 : fabs(amount) >= 10 ? 1 : 2;
    return g_strdup_printf("%.*f%s", decimals, amount, unit);
}

char *costs_format_bytes(double bytes)
{
    static const char *const units[] = {" B", " KiB", " MiB", " GiB"};
    size_t unit = 0;
    for (bytes = round(bytes); fabs(bytes) >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1024;
    return format_amount(bytes, units[unit]);
}

char *costs_format_seconds(double seconds)
{
    if (seconds >= 1 || seconds == 0)
        return format_amount(seconds, " s");
    return seconds >= 1e-3 ? format_amount(round(seconds * 1e5) / 100, " ms")
                           : format_amount(round(seconds * 1e6), " us");
}

char *costs_format_share(double share)
{
    return format_amount(round(share * 1e4) / 100, "%");
}

char *costs_format_count(double count)
{
    return g_strdup_printf("%.0f", count);
}
