#include "harness/hunt/finding.h"

#include "harness/hunt/rig.h"
#include "harness/hunt/traits.h"
#include "harness/hunt/write_expectation.h"
#include "harness/suite/installation.h"
#include "lib/files.h"
#include "lib/text.h"

#include <unistd.h>

static const char *const opinion_names[] = {"none", "passes", "fails"};

void finding_free(Finding *finding)
{
    if (!finding)
        return;
    g_free(finding->name);
    g_clear_pointer(&finding->traits, g_array_unref);
    g_clear_pointer(&finding->result, case_result_free);
    g_free(finding);
}

// In an indented block, where Markdown takes nothing for markup. It takes `text`.
static void put_literal(GString *note, char *text)
{
    g_autofree char *printable = text_printable(text);
    g_string_append_printf(note, "    %s\n", printable);
    g_free(text);
}

static const char *known(const char *text)
{
    return text ? text : "unknown";
}

static void put_stacks(GString *note, const Finding *finding)
{
    const CheckResult *check = fault_find(&finding->fault, finding->result);
    g_string_append(note, "\nThe true stack, from the root:\n\n");
    for (unsigned i = 0; i < finding->plan.path_count; i++)
        put_literal(note, write_true_stack(&finding->plan, &finding->plan.paths[i]));
    g_string_append(note, "\nWhat the profile has:\n\n");
    put_literal(note, g_strdup_printf("%s: %s", check->name, known(check->message)));
    for (guint i = 0; i < check->near_stacks->len; i++) {
        const NearStack *stack = check->near_stacks->pdata[i];
        g_autofree char *frames = g_strjoinv(" > ", stack->frames);
        put_literal(note, g_strdup_printf("%.0f x %s", stack->count, frames));
        if (stack->note)
            put_literal(note, g_strdup_printf("    (%s)", stack->note));
    }
    if (finding->opinion != OPINION_NONE)
        g_string_append_printf(note, "\nflametest's reference profiler %s.\n",
                               finding->opinion == OPINION_PASSES
                                   ? "gets it right"
                                   : "fails it too, so check the true stack before you report it");
}

static void put_versions(GString *note, const RunResult *run)
{
    g_string_append(note, "\n## Versions\n\n");
    put_literal(note, g_strdup_printf("profiler   %s %s, at %u Hz", run->profiler_name,
                                      known(run->profiler_version), run->hz));
    put_literal(note, g_strdup_printf("kernel     %s %s", run->kernel, run->architecture));
    put_literal(note, g_strdup_printf("compiler   %s", known(run->compiler)));
    put_literal(note, g_strdup_printf("flametest  %s", run->flametest_version));
}

// The options may hold paths, even inside a command, that are relative to where the hunt began.
static char *command_to_judge(const char *name, const char *options, const char *folder)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *id = g_strconcat(HUNT_AREA "/", name, NULL);
    g_autofree char *go_there = text_shell_command((const char *[]){"cd", here, NULL});
    g_autofree char *run = text_shell_command(
        (const char *[]){"flametest", "run", "--strict", "--suite", folder, id, NULL});
    return g_strconcat(go_there, " && ", run, options, NULL);
}

static void put_commands(GString *note, const char *name, const char *options, const char *folder)
{
    g_autofree char *builder = installation_path(INSTALLED_BUILDER);
    g_autofree char *source = g_strdup_printf(HUNT_AREA "/%s.c", name);
    g_autofree char *build = text_shell_command((const char *[]){builder, source, name, NULL});
    g_string_append(note, "\n## To repeat it\n\nJudge it again:\n\n");
    put_literal(note, command_to_judge(name, options, folder));
    g_string_append(note, "\nOr, in the folder of the findings, build it, and profile the second "
                          "command in any way you like.\nThe comments at the top of the source say "
                          "how its build differs from\n`gcc -O2 -g -fno-omit-frame-pointer`.\n\n");
    put_literal(note, g_steal_pointer(&build));
    put_literal(note, g_strdup_printf("./%s --cpu-ms 2000", name));
}

static char *path_of(const Finding *finding, const char *folder, const char *suffix)
{
    return g_strdup_printf("%s/" HUNT_AREA "/%s%s", folder, finding->name, suffix);
}

static bool has_files(const Finding *finding, const char *folder)
{
    g_autofree char *pattern = g_strdup_printf(HUNT_AREA "/%s.*", finding->name);
    g_auto(GStrv) files = files_glob(folder, pattern);
    return *files != NULL;
}

void finding_take_free_name(Finding *finding, const char *folder)
{
    g_autofree char *stem = g_strdup(finding->name);
    for (unsigned number = 2; has_files(finding, folder); number++) {
        g_free(finding->name);
        finding->name = g_strdup_printf("%s-take%u", stem, number);
    }
}

bool finding_write(const Finding *finding, const Palette *palette, const RunResult *run,
                   const char *options, const char *folder, GError **error)
{
    g_autofree char *traits = traits_describe(finding->traits);
    g_autoptr(GString) note = g_string_new(NULL);
    g_string_printf(note, "# A wrong profile of a program with %s\n", traits);
    put_stacks(note, finding);
    put_versions(note, run);
    put_commands(note, finding->name, options, folder);
    g_autofree char *area = g_build_filename(folder, HUNT_AREA, NULL);
    g_autofree char *path = path_of(finding, folder, ".md");
    return rig_write_case(&finding->plan, palette, area, finding->name, error) &&
           files_replace(path, note->str, note->len, error);
}

void finding_remove(const Finding *finding, const char *folder)
{
    for (const char *const *suffix = (const char *[]){".c", ".yaml", ".md", NULL}; *suffix;
         suffix++) {
        g_autofree char *path = path_of(finding, folder, *suffix);
        unlink(path);
    }
}

json_t *finding_to_json(const Finding *finding)
{
    json_t *traits = json_array();
    for (guint i = 0; i < finding->traits->len; i++)
        json_array_append_new(traits, json_string(g_array_index(finding->traits, Trait, i).name));
    g_autofree char *id = g_strconcat(HUNT_AREA "/", finding->name, NULL);
    g_autofree char *seen =
        text_printable(known(fault_find(&finding->fault, finding->result)->message));
    return json_pack(
        "{ss* ss* sI ss ss so ss sb sf ss si}", "case", finding->known_as ? NULL : id, "known_as",
        finding->known_as, "seed", (json_int_t)finding->seed, "check", finding->fault.check,
        "level", finding->fault.level == LEVEL_MUST ? "must" : "should", "traits", traits, "seen",
        seen, "shrunk", finding->is_shrunk, "shrink_seconds", finding->shrink_seconds, "reference",
        opinion_names[finding->opinion], "repeats", finding->repeats);
}
