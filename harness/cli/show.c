// flametest show: any profile as folded stacks.
#include "harness/cli/commands.h"
#include "harness/formats/formats.h"
#include "harness/model/results_json.h"
#include "harness/suite/adapter.h"
#include "lib/input/limits.h"
#include "lib/write_folded.h"

#include <stdio.h>
#include <string.h>

enum {
    ADDRESS_BYTES = sizeof "+0x0123456789abcdef",
    ESCAPE_BYTES = sizeof "\\x1b" - 1,
    MARK_BYTES = sizeof "_[i]_[k]" - 1,
    LINE_BYTES = 64,
    TEXT_COPIES = 3, // the lines, the whole text, and the slack with which both grow
};

static size_t printed_size(const Frame *frame)
{
    const char *name = frame->function ? frame->function : frame->module ? frame->module->path : "";
    size_t size = (frame->function ? 1 : ADDRESS_BYTES) + (frame->flags ? MARK_BYTES : 0);
    for (; *name; name++)
        size += g_ascii_isprint(*name) ? 1 : ESCAPE_BYTES;
    return size;
}

// A profile holds each name once, but its text repeats it in every stack.
static bool has_room_for_text(const Profile *profile, const char *path, GError **error)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    uint64_t total = 0;
    for (guint i = 0; i < profile->stacks->len; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        total += LINE_BYTES;
        for (uint32_t j = 0; j < stack->depth; j++) {
            size_t size = GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, stack->frames[j]));
            if (size == 0) {
                size = printed_size(stack->frames[j]);
                g_hash_table_insert(sizes, (gpointer)stack->frames[j], GSIZE_TO_POINTER(size));
            }
            total += size;
        }
    }
    if (budget_spend(&(Budget){0}, TEXT_COPIES * total, error))
        return true;
    g_prefix_error(error, "%s: cannot print it: ", path);
    return false;
}

// The rate by which a profile in the output of a run was judged, or 0.
static double rate_of_its_run(const char *path)
{
    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    for (char *cases; strcmp(path, "-") != 0 && (cases = g_strrstr(folder, "/cases/"));) {
        *cases = '\0';
        g_autoptr(RunResult) run = results_json_load(folder, NULL);
        if (run)
            return run->hz;
    }
    return 0;
}

// The judge of a run knows its rate, so say where the counts would depend on it.
static void explain_counts(const Profile *profile, double hz)
{
    double period_ms = (double)profile->period_ns / 1e6;
    if (profile->timing.is_of_wall_clock)
        g_printerr("flametest: this profile holds wall-clock time, in microseconds; one sample "
                   "stands for %g ms\n",
                   period_ms);
    else if (profile->timing.period_is_inferred && hz == 0)
        g_printerr("flametest: this profile holds times but no period; one sample is taken to be "
                   "%g ms. Give --hz to count as a run at that rate does\n",
                   period_ms);
    else if (profile->timing.is_weighed_by_time)
        g_printerr("flametest: the samples are unevenly spaced, and weighed by time. Give --hz to "
                   "count each once, as a run does\n");
}

int command_show(int argc, char **argv)
{
    g_autofree char *names = g_strjoinv(", ", (char **)formats_names());
    g_autofree char *format_help = g_strdup_printf("Do not detect the format: %s", names);
    g_autofree char *format = NULL;
    double hz = 0;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, format_help, "NAME"},
        {"hz", 0, 0, G_OPTION_ARG_DOUBLE, &hz,
         "The rate that it was recorded at, if it holds times and no period", "N"},
        {0},
    };
    g_autoptr(GError) error = NULL;
    if (!command_parse(
            &argc, &argv, "PROFILE",
            "Prints a profile as folded stacks: the root first, then the number of "
            "samples.\nPROFILE may be compressed with gzip or zstd; - is standard input.",
            entries, &error))
        return command_fail(error);
    if (argc != 2) {
        error_input(&error, "show takes one PROFILE; see 'flametest show --help'");
        return command_fail(error);
    }
    if (hz != 0 && !(hz >= 1 && hz <= MAX_HZ)) {
        error_input(&error, "--hz takes a number from 1 to %d, not '%g'", MAX_HZ, hz);
        return command_fail(error);
    }
    hz = hz > 0 ? hz : rate_of_its_run(argv[1]);

    g_autoptr(Profile) profile =
        formats_read_profile(argv[1],
                             &(ReadOptions){.format = format,
                                            .keep_off_cpu = true,
                                            .keep_thread_frames = true,
                                            .period_ns = hz > 0 ? 1e9 / hz : 0},
                             &error);
    if (!profile || !has_room_for_text(profile, argv[1], &error))
        return command_fail(error);
    g_autoptr(GString) text = write_folded(profile, FOLDED_MARK_KERNEL | FOLDED_MARK_INLINED);
    explain_counts(profile, hz);
    fwrite(text->str, 1, text->len, stdout);
    return EXIT_PASSED;
}
