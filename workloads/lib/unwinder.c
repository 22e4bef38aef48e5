// Which unwinders the process holds. It reads files and asks the loader nothing, since the cases
// that want to know are about the loader's lock.
#include "state.h"

#include <stdio.h>
#include <stdlib.h>

// The names of the functions that a library calls stand in its file, each before a NUL.
static bool calls(const char *path, const char *function)
{
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t capacity = 0;
    bool found = false;
    while (file && !found && getdelim(&text, &capacity, '\0', file) > 0)
        found = strcmp(text, function) == 0;
    free(text);
    if (file)
        fclose(file);
    return found;
}

static bool is_unwinder(const char *path)
{
    const char *name = strrchr(path, '/');
    return strstr(name, "/libgcc_s") || strstr(name, "/libunwind.so");
}

static void note(const char *path)
{
    char *notes = ft_shared->reason;
    size_t used = strlen(notes);
    snprintf(notes + used, sizeof ft_shared->reason - used, "%sIt met the unwinder %s, which %s.",
             used ? " " : "", path,
             calls(path, "dl_iterate_phdr")
                 ? "calls dl_iterate_phdr"
                 : "does not call dl_iterate_phdr; --unwinder tries an older one that does");
}

void ft_note_unwinder(void)
{
    FILE *maps = fopen("/proc/thread-self/maps", "re");
    FT_CHECK(maps);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, maps) > 0) {
        line[strcspn(line, "\n")] = '\0';
        const char *path = strchr(line, '/');
        if (path && strstr(line, " r-xp ") && is_unwinder(path))
            note(path);
    }
    free(line);
    fclose(maps);
}
