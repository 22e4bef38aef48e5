#include "harness/suite/installation.h"

#include <glib.h>
#include <stdlib.h>

char *installation_path(const char *relative)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *commands = g_path_get_dirname(program ? program : "/usr/bin/flametest");
    g_autofree char *prefix = g_path_get_dirname(commands);
    g_autofree char *path = g_build_filename(prefix, relative, NULL);
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : g_steal_pointer(&path);
}

char *installation_peers(void)
{
    const char *chosen = g_getenv("FLAMETEST_PEERS");
    return g_canonicalize_filename(chosen && *chosen ? chosen : "/opt/flametest-peers", NULL);
}
