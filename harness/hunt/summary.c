#include "harness/hunt/summary.h"

#include "lib/files.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static json_t *text_or_null(const char *text)
{
    g_autofree char *printable = text ? text_printable(text) : NULL;
    return printable ? json_string(printable) : json_null();
}

bool summary_check_place(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, HUNT_FILE, NULL);
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    json_auto_t *summary = S_ISREG(status.st_mode) ? json_load_file(path, 0, NULL) : NULL;
    return (json_object_get(summary, "false_alarm_chance") &&
            json_object_get(summary, "findings")) ||
           error_input(error, "will not overwrite %s: no hunt wrote it; give --out a new folder",
                       path);
}

bool summary_write(const Hunt *hunt, uint64_t seed, double seconds, bool is_interrupted,
                   const char *folder, GError **error)
{
    json_t *findings = json_array(), *explained = json_array();
    for (guint i = 0; i < hunt->findings->len; i++) {
        const Finding *finding = hunt->findings->pdata[i];
        json_array_append_new(finding->known_as ? explained : findings, finding_to_json(finding));
    }
    const RunResult *run = rig_last_run(hunt->rig);
    const HuntTotals *totals = &hunt->totals;
    json_auto_t *summary =
        json_pack("{si so so sI si si sf sb si si si si sf sb so so}", "version", 1, "profiler",
                  text_or_null(run ? run->profiler_name : NULL), "profiler_version",
                  text_or_null(run ? run->profiler_version : NULL), "seed", (json_int_t)seed,
                  "programs", totals->programs, "stacks", totals->stacks, "seconds", seconds,
                  "interrupted", is_interrupted, "skipped", totals->skipped, "broken",
                  totals->broken, "known", totals->known, "unconfirmed", totals->unconfirmed,
                  "false_alarm_chance", hunt_false_alarm_chance(hunt), "control_fails",
                  hunt->control_fails, "findings", findings, "set_aside", explained);
    char *json = json_dumps(summary, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    free(json);
    g_autofree char *path = g_build_filename(folder, HUNT_FILE, NULL);
    return files_replace(path, text, strlen(text), error);
}
