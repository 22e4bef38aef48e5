#include "harness/hunt/rig.h"

#include "harness/hunt/write_expectation.h"
#include "harness/hunt/write_program.h"
#include "harness/run/files/temp_folder.h"
#include "lib/files.h"

#include <string.h>

struct Rig {
    Supervisor *supervisor;
    const RunSettings *settings;
    const Palette *palette;
    TempFolder *temp;
    RunResult *last_run;
    unsigned cases_made;
};

Rig *rig_new(Supervisor *supervisor, const RunSettings *settings, const Palette *palette,
             GError **error)
{
    TempFolder *temp = temp_folder_new(false, error);
    if (!temp)
        return NULL;
    Rig *rig = g_new(Rig, 1);
    *rig = (Rig){supervisor, settings, palette, temp, NULL, 0};
    return rig;
}

void rig_free(Rig *rig)
{
    if (!rig)
        return;
    temp_folder_free(rig->temp);
    run_result_free(rig->last_run);
    g_free(rig);
}

bool rig_is_interrupted(const Rig *rig)
{
    return supervisor_interruption(rig->supervisor) != 0;
}

const RunResult *rig_last_run(const Rig *rig)
{
    return rig->last_run;
}

bool rig_is_broken(const Rig *rig)
{
    const RunResult *run = rig->last_run;
    return run && run->cases->len && ((CaseResult *)run->cases->pdata[0])->result == RESULT_BROKEN;
}

static bool make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || error_system(error, "cannot make %s", path);
}

bool rig_write_case(const Plan *plan, const Palette *palette, const char *folder, const char *name,
                    GError **error)
{
    g_autofree char *program = write_program(plan, palette);
    g_autofree char *expectation = write_expectation(plan, palette);
    g_autofree char *program_path = g_strdup_printf("%s/%s.c", folder, name);
    g_autofree char *expectation_path = g_strdup_printf("%s/%s.yaml", folder, name);
    return make_folder(folder, error) &&
           files_replace(program_path, program, strlen(program), error) &&
           files_replace(expectation_path, expectation, strlen(expectation), error);
}

static Suite *make_suite(Rig *rig, const Plan *plans, unsigned count, const char *folder,
                         GPtrArray *cases, GError **error)
{
    g_autofree char *sources = g_build_filename(folder, "suite", NULL);
    g_autofree char *area = g_build_filename(sources, HUNT_AREA, NULL);
    g_autofree char *programs = g_build_filename(folder, "programs", NULL);
    unsigned first = rig->cases_made;
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("program-%u", rig->cases_made++);
        if (!rig_write_case(&plans[i], rig->palette, area, name, error))
            return NULL;
    }
    g_autoptr(Suite) suite =
        make_folder(programs, error) ? suite_load((const char *[]){sources, NULL}, error) : NULL;
    for (unsigned i = 0; suite && i < count; i++) {
        g_autofree char *id = g_strdup_printf(HUNT_AREA "/program-%u", first + i);
        Case *entry = (Case *)suite_find(suite, id, error);
        if (!entry)
            return NULL;
        g_free(entry->program);
        entry->program = g_build_filename(programs, strchr(id, '/'), NULL);
        g_ptr_array_add(cases, entry);
    }
    return g_steal_pointer(&suite);
}

static void free_result(void *result)
{
    if (result)
        case_result_free(result);
}

static GPtrArray *take_results(RunResult *run, const GPtrArray *cases, unsigned repeat)
{
    GPtrArray *results = g_ptr_array_new_with_free_func(free_result);
    g_ptr_array_set_size(results, (int)(cases->len * repeat));
    for (guint i = run->cases->len; i-- > 0;) {
        const CaseResult *result = run->cases->pdata[i];
        for (guint j = 0; j < cases->len; j++)
            if (g_str_equal(result->id, ((const Case *)cases->pdata[j])->id))
                results->pdata[j * repeat + result->repetition - 1] =
                    g_ptr_array_steal_index(run->cases, i);
    }
    return results;
}

GPtrArray *rig_run(Rig *rig, const Plan *plans, unsigned count, Effort effort, GError **error)
{
    g_autofree char *folder = g_build_filename(temp_folder_path(rig->temp), "batch", NULL);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_autoptr(Suite) suite = make_suite(rig, plans, count, folder, cases, error);
    const Case *control = suite ? suite_control(suite, runtime_native()->bit, error) : NULL;
    RunSettings settings = *rig->settings;
    if (effort.adapter) {
        settings.adapter = effort.adapter;
        settings.sampling = adapter_sampling(effort.adapter, 0);
        settings.has_sought_rate = false;
        settings.mode = 0;
    }
    settings.most_rounds = effort.most_rounds;
    settings.repeat = MAX(effort.repeat, 1);
    g_autoptr(RunResult) run =
        control ? runner_run(rig->supervisor, &settings, control, cases, &(RunListener){0}, error)
                : NULL;
    if (!run || !files_remove_tree(folder, error))
        return NULL;
    GPtrArray *results = take_results(run, cases, settings.repeat);
    if (!effort.adapter && (!run->interrupted || !rig->last_run)) {
        run_result_free(rig->last_run);
        rig->last_run = g_steal_pointer(&run);
    }
    return results;
}
