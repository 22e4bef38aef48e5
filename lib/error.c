#include "lib/error.h"

#include "lib/text.h"

#include <errno.h>

GQuark error_domain(void)
{
    return g_quark_from_static_string("flametest-error");
}

bool error_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(FLAMETEST_ERROR, ERROR_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

bool error_at_line(GError **error, const char *path, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_input(error, "%s:%zu: %s", path, line, cause);
}

bool error_unknown_word(GError **error, const char *path, size_t line, const char *what,
                        const char *word, const char *const *known)
{
    if (!known[0])
        return error_at_line(error, path, line, "unknown %s '%s'; there are none", what, word);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return error_at_line(error, path, line, "unknown %s '%s'; did you mean '%s'? There are: %s",
                         what, word, text_nearest(word, known), all);
}

bool error_blame_limit(GError **error)
{
    if (error && *error)
        (*error)->code = ERROR_LIMIT;
    return false;
}

bool error_system(GError **error, const char *format, ...)
{
    int number = errno;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *operation = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, FLAMETEST_ERROR, ERROR_SYSTEM, "%s: %s", operation, g_strerror(number));
    errno = number;
    return false;
}
