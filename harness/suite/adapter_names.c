#include "harness/suite/adapter_names.h"

#include "harness/suite/installation.h"
#include "lib/files.h"

#include <string.h>

char *adapter_name_of_file(const char *path)
{
    char *name = g_path_get_basename(path);
    char *suffix = strrchr(name, '.');
    if (suffix && suffix > name)
        *suffix = '\0';
    return name;
}

char *adapter_bundled_path(const char *name, const char *suffix)
{
    g_autofree char *folder = installation_path(INSTALLED_ADAPTERS);
    return g_strconcat(folder, "/", name, suffix, NULL);
}

GStrv adapter_bundled_names(void)
{
    g_autofree char *folder = installation_path(INSTALLED_ADAPTERS);
    GStrv names = files_glob(folder, "*.yaml");
    for (char **name = names; *name; name++) {
        g_autofree char *path = *name;
        *name = adapter_name_of_file(path);
    }
    return names;
}
