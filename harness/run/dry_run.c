#include "harness/run/dry_run.h"

#include "harness/run/attempt.h"
#include "harness/run/profiler/profiler.h"
#include "harness/run/profiler/profiler_output.h"
#include "harness/run/workload/target.h"
#include "harness/suite/installation.h"
#include "lib/text.h"
#include "workloads/lib/flametest/protocol.h"

static void print_command(FILE *out, char *const *words, const char *stdout_path)
{
    g_autofree char *line = text_shell_command((const char *const *)words);
    g_autofree char *file = text_shell_command((const char *[]){stdout_path, NULL});
    fprintf(out, "%s%s%s\n", line, stdout_path ? " > " : "", file);
}

static GStrv workload_command(const Attempt *attempt, const char *folder)
{
    g_auto(GStrv) plain = target_plain_command(attempt->task, attempt->settings,
                                               judge_next_cpu_ms(attempt->judge), folder);
    g_autofree char *scratch = g_build_filename(folder, "scratch", NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)plain);
    g_strv_builder_add_many(command, FT_OPTION_SCRATCH, scratch,
                            attempt->task->mode == MODE_LAUNCH ? NULL : FT_OPTION_WAIT, NULL);
    return g_strv_builder_end(command);
}

// The adapter may name one of our own commands, which the user's shell may not find.
static GStrv profiler_command(char *const *words, const PlaceholderValues *values)
{
    GStrv command = placeholders_fill(words, values);
    g_autofree char *commands = installation_path(INSTALLED_COMMANDS);
    g_autofree char *own = g_build_filename(commands, command[0], NULL);
    g_autofree char *on_path = g_find_program_in_path(command[0]);
    if (!on_path && g_file_test(own, G_FILE_TEST_IS_REGULAR)) {
        g_free(command[0]);
        command[0] = g_steal_pointer(&own);
    }
    return command;
}

void dry_run_print(FILE *out, const Task *task, const RunSettings *settings)
{
    g_autoptr(Attempt) attempt = attempt_new(task, settings);
    if (judge_next_cpu_ms(attempt->judge) == 0) {
        fprintf(out, "# %s is unsupported, so nothing would run\n\n", task->entry->id);
        return;
    }
    const Adapter *adapter = settings->adapter;
    g_autofree char *root =
        g_canonicalize_filename(settings->out ? settings->out : "flametest-out", NULL);
    g_autofree char *folder = g_build_filename(root, attempt->folder, NULL);
    g_auto(GStrv) workload = workload_command(attempt, folder);
    Sampling sampling = task_sampling(task, settings);
    g_auto(PlaceholderValues) values =
        profiler_placeholder_values(adapter, &sampling, folder, folder, "CGROUP");
    placeholder_values_set_command(&values, workload);
    values.text[PLACEHOLDER_PID] = g_strdup("PID");
    const char *profile = values.text[PLACEHOLDER_PROFILE];

    fprintf(out, "# %s\n", task->entry->id);
    print_command(out, (char *[]){"mkdir", "-p", folder, NULL}, NULL);
    g_auto(GStrv) environment = adapter_add_environment(adapter, &values, NULL);
    for (char **setting = environment; setting && *setting; setting++)
        print_command(out, (char *[]){"export", *setting, NULL}, NULL);
    if (task->mode != MODE_LAUNCH) {
        fputs("# The workload prints its PID, and waits for Enter before and after its work.\n",
              out);
        print_command(out, workload, NULL);
        fputs("# Meanwhile, in a second terminal:\n", out);
    }
    g_auto(GStrv) profiler = profiler_command(adapter_command(adapter, task->mode), &values);
    print_command(out, profiler, profiler_writes_to_stdout(adapter, task->mode) ? profile : NULL);
    if (adapter->export) {
        g_auto(GStrv) export = profiler_command(adapter->export, &values);
        g_autofree char *exported = g_build_filename(folder, EXPORTED_FILE, NULL);
        print_command(out, export,
                      adapter_uses(adapter, task->mode, PLACEHOLDER_PROFILE) ? exported : profile);
    }
    fputc('\n', out);
}
