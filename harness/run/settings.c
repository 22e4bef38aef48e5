#include "harness/run/settings.h"

Mode settings_choose_mode(const RunSettings *settings, const Case *entry)
{
    unsigned modes = entry->expectation->modes & adapter_modes(settings->adapter) &
                     (settings->mode ? settings->mode : MODE_ANY);
    return modes & -modes;
}

void settings_narrate(const RunSettings *settings, const char *format, ...)
{
    if (!settings->narrate)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *step = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    settings->narrate(step);
}
