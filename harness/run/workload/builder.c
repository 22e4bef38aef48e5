#include "harness/run/workload/builder.h"

#include "harness/run/files/temp_folder.h"
#include "harness/run/process/watchdog.h"
#include "harness/suite/installation.h"

#include <string.h>
#include <unistd.h>

// Idle time is spent waiting for another job that is building the workload library.
static const Patience compiler_patience = {.idle_seconds = 120, .busy_seconds = 120};

static bool is_missing(const char *command)
{
    g_auto(GStrv) words = g_strsplit(command, " ", 2);
    g_autofree char *path = *words ? g_find_program_in_path(*words) : NULL;
    return *words && !path;
}

bool builder_has_no_compiler(const Case *entry)
{
    return !entry->prebuilt &&
           (is_missing(g_getenv("CC") ? g_getenv("CC") : "gcc") || is_missing("make"));
}

#define STAND_IN "stand-in: "

// It says why the program is a stand-in, or has a checksum and perhaps the tool's version.
static char *first_line_of_stamp(const Case *entry)
{
    g_autofree char *folder = g_path_get_dirname(entry->program);
    g_autofree char *name = g_path_get_basename(entry->program);
    g_autofree char *path = g_strdup_printf("%s/.%s.inputs", folder, name);
    g_autofree char *stamp = NULL;
    if (entry->prebuilt || !g_file_get_contents(path, &stamp, NULL, NULL))
        return g_strdup("");
    return g_strndup(stamp, strcspn(stamp, "\n"));
}

char *builder_stand_in_reason(const Case *entry)
{
    g_autofree char *line = first_line_of_stamp(entry);
    return g_str_has_prefix(line, STAND_IN) ? g_strdup(line + strlen(STAND_IN)) : NULL;
}

char *builder_tool_version(const Case *entry)
{
    g_autofree char *line = first_line_of_stamp(entry);
    const char *space = strchr(line, ' ');
    return space && !g_str_has_prefix(line, STAND_IN) ? g_strdup(space + 1) : NULL;
}

bool builder_ensure(Supervisor *supervisor, const Case *entry, double timeout_factor,
                    GError **error)
{
    if (entry->prebuilt)
        return access(entry->program, X_OK) == 0 ||
               error_system(error, "the workload is not built (run make): %s", entry->program);

    g_autofree char *builder = installation_path(INSTALLED_BUILDER);
    // A compiler that is stopped does not always remove its object files.
    g_autoptr(TempFolder) temp = temp_folder_new(false, error);
    if (!temp)
        return false;
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "TMPDIR", temp_folder_path(temp), TRUE);
    g_autofree char *libraries =
        g_build_filename(g_get_user_cache_dir(), "flametest", "libraries", NULL);
    environment = g_environ_setenv(environment, "FT_LIBRARIES", libraries, FALSE);
    environment =
        g_environ_setenv(environment, "FT_MANIFEST", entry->expectation->language->manifest, TRUE);
    ChildSpec spec = {.argv =
                          (char *[]){builder, entry->source, entry->program, entry->build, NULL},
                      .environment = environment};
    if (watchdog_run(supervisor, &spec, compiler_patience, timeout_factor, NULL, error))
        return true;
    if (supervisor_interruption(supervisor))
        supervisor_end_all(supervisor);
    g_prefix_error(error, "cannot build %s: ", entry->source);
    return false;
}
