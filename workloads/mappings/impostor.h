// For cases whose libraries have the file name of a runtime.
#pragma once

#include "noexec.h"

#include <flametest/workload.h>

#include <stdio.h>
#include <sys/stat.h>

// Loads a copy of a part as FOLDER/NAME. The path is added to the copy's end, so that a profiler
// which knows files by their content looks at each.
static inline void *load_impostor(const char *part, const char *folder, const char *name)
{
    FT_CHECK(mkdir(ft_scratch("%s", folder), 0755) == 0);
    const char *path = ft_copy(ft_part(part), ft_scratch("%s/%s", folder, name));
    FILE *file = fopen(path, "ae");
    FT_CHECK(file && fputs(path, file) >= 0 && fclose(file) == 0);
    skip_if_noexec(path);
    void *library = ft_dlopen(path);
    FT_PROVE(ft_is_mapped(name), "no library is mapped as %s", name);
    return library;
}
