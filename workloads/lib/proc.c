// What /proc says about this process, for the proofs of cases.
#include "flametest/workload.h"

#include <stdio.h>
#include <stdlib.h>

// The first line of a file that holds `text`, from there on; NULL if there is none. Free it.
static char *find_in_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "re");
    FT_PROVE(file, "cannot read %s: %s", path, strerror(errno));
    char *line = NULL, *found = NULL;
    size_t capacity = 0;
    while (!found && getline(&line, &capacity, file) > 0)
        if (strstr(line, text))
            found = strdup(strstr(line, text));
    free(line);
    fclose(file);
    return found;
}

static bool file_holds(const char *path, const char *text)
{
    char *found = find_in_file(path, text);
    bool holds = found != NULL;
    free(found);
    return holds;
}

bool ft_is_mapped(const char *text)
{
    // /proc/self/maps is empty once the main thread has exited.
    return file_holds("/proc/thread-self/maps", text);
}

bool ft_leader_is_zombie(void)
{
    return file_holds("/proc/self/status", "State:\tZ");
}

int ft_thread_count(void)
{
    static const char key[] = "Threads:\t";
    char *line = find_in_file("/proc/thread-self/status", key);
    FT_PROVE(line, "/proc gives no number of threads");
    int count = (int)strtol(line + strlen(key), NULL, 10);
    free(line);
    return count;
}
