// Results as they come in, and the summary, for a person at a terminal or reading a CI log.
#include "harness/report/cost_summary.h"
#include "harness/report/explain.h"
#include "harness/report/progress.h"
#include "harness/report/report.h"
#include "harness/report/runtime_versions.h"
#include "harness/report/standing.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum {
    NARROWEST = 40,
    SECONDS_COLUMN = 12,
    LIST_COLUMN = 16,
    SHORTEST_NOTE = 12,
    COSTS_COLUMN = 56,
};

static bool understands_escapes(FILE *out)
{
    return isatty(fileno(out)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static Sheet sheet_for(FILE *out)
{
    struct winsize size = {0};
    bool has_size = ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    const char *no_colour = g_getenv("NO_COLOR");
    return sheet_new(has_size ? CLAMP(size.ws_col, NARROWEST, SHEET_WIDEST) : SHEET_WIDEST,
                     understands_escapes(out) && !(no_colour && *no_colour));
}

static void print_sheet(FILE *out, const Sheet *sheet)
{
    if (understands_escapes(out))
        fputs("\r\033[K", out); // over the progress line
    fputs(sheet->text->str, out);
    fflush(out);
}

void report_print_progress(FILE *out, ProgressMeter *meter, unsigned done, unsigned total,
                           const char *running)
{
    int64_t now_us = g_get_monotonic_time();
    if (!meter->started_us || done < meter->done || total != meter->total)
        *meter = (ProgressMeter){.started_us = now_us,
                                 .total = total,
                                 .logged_us = meter->logged_us ? meter->logged_us : now_us};
    meter->done = done;
    RunProgress progress = {done, total, (double)(now_us - meter->started_us) / G_USEC_PER_SEC};
    g_autofree char *text = progress_text(progress);
    if (!understands_escapes(out)) {
        if (progress_is_due_in_log(progress, (double)(meter->logged_us - meter->started_us) /
                                                 G_USEC_PER_SEC)) {
            meter->logged_us = now_us;
            fprintf(out, "%s\n", text);
            fflush(out);
        }
        return;
    }
    g_auto(Sheet) sheet = sheet_for(out);
    sheet.width--; // a line that wraps cannot be replaced
    g_autofree char *line = g_strdup_printf("%s: %s", text, running ? running : "");
    sheet_put_cut(&sheet, INK_DIM, line);
    print_sheet(out, &sheet);
}

void report_clear_progress(FILE *out)
{
    g_auto(Sheet) nothing = sheet_for(out);
    print_sheet(out, &nothing);
}

static void put_verdict(Sheet *sheet, const CaseResult *result)
{
    bool known = standing_is_known_failure(result);
    // Capitals make these stand out where there is no colour.
    bool loud = result->result == RESULT_BROKEN ||
                (result->result == RESULT_FAIL && !standing_is_excused_failure(result));
    const char *name = result_name(result->result);
    g_autofree char *word = loud ? g_ascii_strup(name, -1) : g_strdup(name);
    sheet_put(sheet, known ? INK_DIM : explain_ink(result->result), known ? "known fail" : word);
    if (standing_is_partial_pass(result))
        sheet_put(sheet, INK_DIM, " in part");
    sheet_move_to(sheet, SECONDS_COLUMN);
    sheet_printf(sheet, INK_DIM, " %4.1fs  ", result->seconds);
    sheet_put(sheet, loud ? INK_BOLD : INK_PLAIN, result->id);
    if (result->repetition > 1)
        sheet_printf(sheet, INK_DIM, " #%u", result->repetition);
    if (result->control_only)
        sheet_put(sheet, INK_DIM, " (control)");
    if (standing_is_new_case(result))
        sheet_put(sheet, INK_DIM, " (new)");
    unsigned warnings = standing_count(result, STANDING_WARNING);
    if (warnings > 0)
        sheet_printf(sheet, INK_WARNING, "  %u warning%s", warnings, warnings == 1 ? "" : "s");
}

// Ends the line of a case that needs no look.
static void put_quiet_note(Sheet *sheet, const CaseResult *result)
{
    g_autofree char *known = standing_names(result, STANDING_KNOWN);
    const char *reason = *known ? NULL : standing_reason(result);
    int id_column = SECONDS_COLUMN + sheet_measure("000.0s  ");
    sheet_put(sheet, INK_PLAIN, "  ");
    if (reason) {
        if (!sheet_fits(sheet, reason)) {
            sheet_end_line(sheet);
            sheet_move_to(sheet, id_column + 2);
        }
        sheet_put_wrapped(sheet, INK_DIM, reason);
        return;
    }
    g_autofree char *left_out = standing_names_left_out(result);
    if (!*known && *left_out && result->result == RESULT_PASS &&
        sheet->width - sheet->column >= SHORTEST_NOTE) {
        g_autofree char *note = g_strconcat("not judged: ", left_out, NULL);
        sheet_put_cut(sheet, INK_DIM, note);
    }
    if (*known && sheet->width - sheet->column >= SHORTEST_NOTE) {
        g_autofree char *note =
            g_strconcat(result->result == RESULT_FAIL ? "" : "known warning: ", known, NULL);
        sheet_put_cut(sheet, INK_DIM, note);
    }
    g_autofree char *costs = *known ? NULL : cost_summary_in_short(&result->costs);
    if (costs && !*left_out &&
        MAX(sheet->column, COSTS_COLUMN) + sheet_measure(costs) <= sheet->width) {
        sheet_move_to(sheet, COSTS_COLUMN);
        sheet_put(sheet, INK_DIM, costs);
    }
    sheet_end_line(sheet);
}

void report_print_case(FILE *out, const CaseResult *result, bool every_check)
{
    g_auto(Sheet) sheet = sheet_for(out);
    put_verdict(&sheet, result);
    if (every_check || explain_is_needed(result)) {
        sheet_end_line(&sheet);
        explain_case(&sheet, result, every_check);
        if (!every_check && !g_str_has_suffix(sheet.text->str, "\n\n"))
            sheet_end_line(&sheet);
    } else {
        put_quiet_note(&sheet, result);
    }
    print_sheet(out, &sheet);
}

static bool is_new_failure(const CaseResult *result)
{
    return result->result == RESULT_FAIL && !standing_is_excused_failure(result);
}

static bool has_lost_check(const CaseResult *result)
{
    return standing_count(result, STANDING_LOST) > 0;
}

static bool fails_new_check(const CaseResult *result)
{
    return standing_count(result, STANDING_NEW) > 0;
}

static bool is_broken(const CaseResult *result)
{
    return result->result == RESULT_BROKEN;
}

static bool is_inconclusive(const CaseResult *result)
{
    return !is_broken(result) &&
           (standing_count(result, STANDING_NO_VERDICT) > 0 ||
            (result->result == RESULT_INCONCLUSIVE && result->checks->len == 0));
}

static bool has_fixed_check(const CaseResult *result)
{
    return standing_count(result, STANDING_FIXED) > 0;
}

static bool has_new_warning(const CaseResult *result)
{
    return standing_count(result, STANDING_WARNING) > 0;
}

static bool is_named_by_us(const CaseResult *result)
{
    return result->named_by_us;
}

typedef bool (*CaseFilter)(const CaseResult *result);

static unsigned count_cases(const RunResult *run, CaseFilter filter)
{
    unsigned count = 0;
    for (guint i = 0; i < run->cases->len; i++)
        count += filter(run->cases->pdata[i]);
    return count;
}

static void put_note(Sheet *sheet, Ink ink, const char *label, const char *text)
{
    sheet_put(sheet, ink, label);
    sheet_move_to(sheet, LIST_COLUMN);
    sheet_put_wrapped(sheet, INK_PLAIN, text);
}

// Each id once, with only spaces between, so that the list can be pasted after `flametest run`.
static void put_ids(Sheet *sheet, Ink ink, const char *label, const RunResult *run,
                    CaseFilter filter)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < run->cases->len; i++) {
        const CaseResult *result = run->cases->pdata[i];
        if (filter(result) && g_hash_table_add(seen, result->id))
            g_string_append_printf(ids, "%s ", result->id);
    }
    if (ids->len > 0)
        put_note(sheet, ink, label, ids->str);
}

static void put_totals(Sheet *sheet, const RunResult *run)
{
    unsigned totals[RESULT_COUNT] = {0}, cases = run->cases->len;
    for (guint i = 0; i < cases; i++)
        totals[((const CaseResult *)run->cases->pdata[i])->result]++;
    unsigned warned = count_cases(run, standing_is_warned_pass);
    unsigned known = count_cases(run, standing_is_known_failure);

    if (run->profiler_name)
        sheet_printf(sheet, INK_BOLD, "%s, ", run->profiler_name);
    sheet_printf(sheet, INK_BOLD, "%u case%s in %.1f s", cases, cases == 1 ? "" : "s",
                 run->seconds);
    const char *separator = ": ";
    for (Result result = 0; result < RESULT_COUNT; result++) {
        if (totals[result] == 0)
            continue;
        bool all_known = result == RESULT_FAIL && known == totals[result];
        sheet_put(sheet, INK_PLAIN, separator);
        sheet_printf(sheet, all_known ? INK_PLAIN : explain_ink(result), "%u %s", totals[result],
                     result_name(result));
        if (result == RESULT_PASS && warned > 0)
            sheet_printf(sheet, INK_WARNING, " (%u with warnings)", warned);
        if (result == RESULT_FAIL && known > 0)
            sheet_printf(sheet, INK_PLAIN, " (%u known)", known);
        separator = ", ";
    }
    g_autoptr(CaseResult) whole = case_result_of_whole_run(run->checks);
    if (is_new_failure(whole))
        sheet_put(sheet, INK_BAD, "; the whole run fails");
    sheet_end_line(sheet);
}

static void put_whole_run(Sheet *sheet, const RunResult *run)
{
    g_autoptr(CaseResult) whole = case_result_of_whole_run(run->checks);
    if (explain_is_needed(whole)) {
        sheet_put(sheet, is_new_failure(whole) ? INK_BAD : INK_WARNING,
                  is_new_failure(whole) ? "FAIL: the whole run" : "The whole run");
        sheet_end_line(sheet);
        explain_case(sheet, whole, false);
        return;
    }
    const CheckResult *due = check_results_find(run->checks, CHECK_SAMPLES_DUE);
    g_autofree char *known = standing_names(whole, STANDING_KNOWN);
    if (due && due->result != RESULT_SKIP)
        put_note(sheet, INK_DIM, "Whole run:", due->message);
    if (*known)
        put_note(sheet, INK_DIM, "Known in it:", known);
}

static void put_new_checks(Sheet *sheet, const RunResult *run)
{
    unsigned count = 0;
    for (guint i = 0; i < run->cases->len; i++) {
        const CaseResult *result = run->cases->pdata[i];
        for (guint j = 0; j < result->checks->len; j++)
            count += ((const CheckResult *)result->checks->pdata[j])->listing.is_new;
    }
    g_autofree char *note = g_strdup_printf(
        "%u check%s newer than the baseline, and will count after --update-baseline.", count,
        count == 1 ? " is" : "s are");
    if (count > 0)
        put_note(sheet, INK_WARNING, "New:", note);
    put_ids(sheet, INK_WARNING, "New, not green:", run, fails_new_check);
}

void report_print_summary(FILE *out, const RunResult *run)
{
    g_auto(Sheet) sheet = sheet_for(out);
    sheet_end_line(&sheet);
    put_whole_run(&sheet, run);
    put_new_checks(&sheet, run);
    if (count_cases(run, is_named_by_us) > 0)
        put_note(&sheet, INK_DIM, "Note:", EXPLAIN_NAMED_BY_US);
    g_autofree char *versions = runtime_versions_of(run->cases);
    if (versions)
        put_note(&sheet, INK_DIM, "Runtimes:", versions);
    g_autofree char *costs = cost_summary_of_cases(run->cases);
    if (costs)
        put_note(&sheet, INK_DIM, "Cost:", costs);
    for (guint i = 0; i < run->problems->len; i++)
        put_note(&sheet, INK_BAD, "Problem:", run->problems->pdata[i]);
    put_ids(&sheet, INK_BAD, "Failed:", run, is_new_failure);
    put_ids(&sheet, INK_BAD, "Not judged:", run, has_lost_check);
    put_ids(&sheet, INK_WARNING, "Stale baseline:", run, has_fixed_check);
    put_ids(&sheet, INK_NO_VERDICT, "Broken:", run, is_broken);
    put_ids(&sheet, INK_NO_VERDICT, "Inconclusive:", run, is_inconclusive);
    put_ids(&sheet, INK_WARNING, "Warnings:", run, has_new_warning);
    if (run->interrupted)
        put_note(&sheet, INK_NO_VERDICT, run->failed_fast ? "Stopped early:" : "Interrupted:",
                 "the remaining cases did not run.");
    put_totals(&sheet, run);
    print_sheet(out, &sheet);
}
