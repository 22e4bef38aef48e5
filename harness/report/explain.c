#include "harness/report/explain.h"

#include "harness/report/cost_summary.h"
#include "harness/report/runtime_versions.h"
#include "harness/report/standing.h"

#include <string.h>

// A stack with less than this share of the commonest one is noise, and is left to the page.
#define STRAY_SHARE 0.02

enum {
    CHECK_COLUMN = 2,
    LABEL_COLUMN = 4,
    TEXT_COLUMN = 14,
    CHECK_NAME_COLUMN = 16,
    MOST_STACKS = 3,
    LONGEST_POINTER = 24,
};

Ink explain_ink(Result result)
{
    static const Ink inks[RESULT_COUNT] = {
        [RESULT_PASS] = INK_GOOD,
        [RESULT_FAIL] = INK_BAD,
        [RESULT_UNSUPPORTED] = INK_DIM,
        [RESULT_SKIP] = INK_DIM,
        [RESULT_INCONCLUSIVE] = INK_NO_VERDICT,
        [RESULT_BROKEN] = INK_NO_VERDICT,
    };
    return inks[result];
}

static bool needs_a_look(const CheckResult *check)
{
    return !standing_is_expected(standing_of_check(check));
}

bool explain_is_needed(const CaseResult *result)
{
    for (guint i = 0; i < result->checks->len; i++) {
        if (needs_a_look(result->checks->pdata[i]))
            return true;
    }
    return result->result == RESULT_BROKEN ||
           (result->result == RESULT_INCONCLUSIVE && standing_count(result, STANDING_KNOWN) == 0) ||
           (result->result == RESULT_FAIL && !standing_is_known_failure(result));
}

static void put_label(Sheet *sheet, int column, const char *label)
{
    sheet_move_to(sheet, column);
    sheet_put(sheet, INK_DIM, label);
    sheet_move_to(sheet, TEXT_COLUMN);
}

static void put_paragraph(Sheet *sheet, int column, const char *label, const char *text)
{
    if (!text || !*text)
        return;
    put_label(sheet, column, label);
    sheet_put_wrapped(sheet, INK_PLAIN, text);
}

// For what must survive being copied: an address, a command, a log.
static void put_verbatim(Sheet *sheet, const char *label, const char *text)
{
    if (!text || !*text)
        return;
    put_label(sheet, CHECK_COLUMN, label);
    sheet_put_lines(sheet, INK_PLAIN, text);
}

typedef struct {
    int column, width; // of the frame to point at; no width if it is not on this line
} Pointer;

static void end_stack_line(Sheet *sheet, Pointer *pointer, const char *note, int margin)
{
    sheet_end_line(sheet);
    if (pointer->width == 0)
        return;
    g_autofree char *carets = g_strnfill(MIN(pointer->width, LONGEST_POINTER), '^');
    sheet_move_to(sheet, pointer->column);
    sheet_printf(sheet, INK_BAD, "%s", carets);
    sheet_put(sheet, INK_PLAIN, " ");
    if (note && !sheet_fits(sheet, note)) {
        sheet_end_line(sheet);
        sheet_move_to(sheet, margin);
    }
    sheet_put_wrapped(sheet, INK_WARNING, note ? note : "");
    pointer->width = 0;
}

// "  194 x main > work > leaf", with carets under the frame at which it parts from the pattern.
static void put_stack(Sheet *sheet, const NearStack *stack, int count_digits)
{
    sheet_printf(sheet, INK_DIM, "%*.0f x ", count_digits, stack->count);
    int margin = sheet->column, depth = 0;
    Pointer pointer = {0};
    for (; stack->frames[depth]; depth++) {
        const char *frame = stack->frames[depth];
        if (depth > 0) {
            if (sheet->column + (int)strlen(" > ") + sheet_measure(frame) > sheet->width)
                end_stack_line(sheet, &pointer, stack->note, margin);
            sheet_move_to(sheet, margin - 1);
            sheet_put(sheet, INK_DIM, " > ");
        }
        if (depth == stack->parts_at)
            pointer = (Pointer){sheet->column, MAX(sheet_measure(frame), 1)};
        sheet_put(sheet, depth == stack->parts_at ? INK_BOLD : INK_PLAIN, frame);
    }
    end_stack_line(sheet, &pointer, stack->note, margin);
    if (stack->note && (stack->parts_at < 0 || stack->parts_at >= depth)) {
        sheet_move_to(sheet, margin);
        sheet_put_wrapped(sheet, INK_WARNING, stack->note);
    }
}

static void put_stacks(Sheet *sheet, const GPtrArray *stacks)
{
    double largest = 0;
    for (guint i = 0; i < stacks->len; i++)
        largest = MAX(largest, ((const NearStack *)stacks->pdata[i])->count);
    for (guint i = 0; i < MIN(stacks->len, MOST_STACKS); i++) {
        const NearStack *stack = stacks->pdata[i];
        if (i > 0 && stack->count < largest * STRAY_SHARE)
            continue;
        put_label(sheet, LABEL_COLUMN, i == 0 ? "stacks" : "");
        put_stack(sheet, stack, g_snprintf(NULL, 0, "%.0f", largest));
    }
}

static void put_check_heading(Sheet *sheet, const CheckResult *check)
{
    sheet_move_to(sheet, CHECK_COLUMN);
    sheet_put(sheet, INK_BOLD, check->name);
    sheet_put(sheet, INK_PLAIN, ": ");
    switch (standing_of_check(check)) {
    case STANDING_FAILED:
        sheet_put(sheet, INK_BAD, "failed");
        break;
    case STANDING_WARNING:
        sheet_put(sheet, INK_WARNING, "warning");
        sheet_put(sheet, INK_DIM, " (a should check failed)");
        break;
    case STANDING_KNOWN:
        sheet_printf(sheet, INK_DIM, "%s, as the baseline says",
                     check->result == RESULT_FAIL ? "failed" : result_name(check->result));
        break;
    case STANDING_FIXED:
        sheet_put(sheet, INK_WARNING, "passed, but the baseline lists it");
        break;
    case STANDING_NEW:
        sheet_put(sheet, INK_WARNING, check->result == RESULT_FAIL ? "failed" : "no verdict");
        sheet_put(sheet, INK_DIM, " (new: it counts once the baseline is updated)");
        break;
    case STANDING_LOST:
        sheet_printf(sheet, INK_BAD, "%s, but the baseline says that it passes",
                     result_name(check->result));
        break;
    default:
        sheet_put(sheet, explain_ink(check->result), result_name(check->result));
    }
    sheet_end_line(sheet);
}

static void put_check_in_full(Sheet *sheet, const CheckResult *check)
{
    put_check_heading(sheet, check);
    put_paragraph(sheet, LABEL_COLUMN, "listed", check->listing.reason);
    if (check->listing.reason && !check_is_known(check)) {
        g_autofree char *bound = bound_text(check->listing.bound);
        g_autofree char *text = g_strconcat("the baseline allows only ", bound, NULL);
        put_paragraph(sheet, LABEL_COLUMN, "but", text);
    }
    if (standing_of_check(check) == STANDING_FIXED) {
        put_paragraph(
            sheet, LABEL_COLUMN, "to do",
            "remove it from the baseline (--update-baseline does), or let it `pass or fail`");
        return;
    }
    put_paragraph(sheet, LABEL_COLUMN, "expected", check->rule);
    put_paragraph(sheet, LABEL_COLUMN, "seen", check->message);
    put_stacks(sheet, check->near_stacks);
    put_paragraph(sheet, LABEL_COLUMN, "cause", check->cause);
    g_autofree char *needs =
        g_strconcat(check->needs, "; `lacks` leaves out what a profiler does not claim", NULL);
    put_paragraph(sheet, LABEL_COLUMN, "needs", needs);
}

static void put_check_in_short(Sheet *sheet, const CheckResult *check)
{
    sheet_move_to(sheet, CHECK_COLUMN);
    sheet_put(sheet, explain_ink(check->result), result_name(check->result));
    sheet_move_to(sheet, CHECK_NAME_COLUMN);
    bool has_message = check->message && *check->message;
    g_autofree char *line =
        g_strconcat(check->name, has_message ? ": " : NULL, check->message, NULL);
    sheet_put_wrapped(sheet, INK_PLAIN, line);
}

// A case that was given up hands its reason to each check; once is enough.
static bool repeats_the_case(const CheckResult *check, const CaseResult *result)
{
    return (check->result == RESULT_BROKEN || check->result == RESULT_INCONCLUSIVE) &&
           result->message && check->message && strstr(result->message, check->message);
}

// All the checks of a case that is not judged are lost for one reason.
static bool repeats_a_loss(const CheckResult *check, const GPtrArray *shown)
{
    for (guint i = 0; standing_of_check(check) == STANDING_LOST && i < shown->len; i++)
        if (g_strcmp0(check->message, ((const CheckResult *)shown->pdata[i])->message) == 0)
            return true;
    return false;
}

static void put_checks(Sheet *sheet, const CaseResult *result, bool every_check)
{
    g_autoptr(GPtrArray) in_full = g_ptr_array_new();
    for (guint i = 0; i < result->checks->len; i++) {
        CheckResult *check = result->checks->pdata[i];
        if (repeats_the_case(check, result) || repeats_a_loss(check, in_full))
            continue;
        if (needs_a_look(check) || (every_check && check->result == RESULT_FAIL))
            g_ptr_array_add(in_full, check);
        else if (every_check)
            put_check_in_short(sheet, check);
    }
    for (guint i = 0; i < in_full->len; i++) {
        sheet_end_line(sheet);
        put_check_in_full(sheet, in_full->pdata[i]);
    }
    if (in_full->len > 0)
        sheet_end_line(sheet);
}

// A check with a cause of its own has given it already.
static bool fails_for_the_cases_cause(const CaseResult *result)
{
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (check->result == RESULT_FAIL && !check->cause)
            return true;
    }
    return false;
}

void explain_case(Sheet *sheet, const CaseResult *result, bool every_check)
{
    if (result->title) {
        sheet_move_to(sheet, CHECK_COLUMN);
        sheet_put_wrapped(sheet, INK_PLAIN, result->title);
    }
    bool has_verdict = result->result == RESULT_PASS || result->result == RESULT_FAIL;
    put_paragraph(sheet, CHECK_COLUMN, has_verdict ? "note" : "reason", result->message);
    put_checks(sheet, result, every_check);
    if (result->named_by_us)
        put_paragraph(sheet, CHECK_COLUMN, "note", EXPLAIN_NAMED_BY_US);
    g_autofree char *version = runtime_version_of_case(result);
    put_paragraph(sheet, CHECK_COLUMN, "runtime", version);
    g_autofree char *costs = cost_summary_in_words(&result->costs);
    put_paragraph(sheet, CHECK_COLUMN, "cost", costs);
    put_verbatim(sheet, "log", result->log);

    if (fails_for_the_cases_cause(result)) {
        put_paragraph(sheet, CHECK_COLUMN, "usual cause", result->cause);
        for (GStrv source = result->sources; source && *source; source++)
            put_verbatim(sheet, source == result->sources ? "report" : "", *source);
    }
    put_verbatim(sheet, "repeat", result->command);
}
