#include "harness/judge/verdict.h"

#include "harness/judge/stalls.h"

enum {
    MOST_STALLED_ROUNDS = 3
};

static void verdict_free(gpointer data)
{
    Verdict *verdict = data;
    if (verdict->type->clear)
        verdict->type->clear(verdict);
    g_free(verdict->message);
    g_free(verdict);
}

GPtrArray *verdicts_new(void)
{
    return g_ptr_array_new_with_free_func(verdict_free);
}

void *verdicts_add(GPtrArray *verdicts, const void *whole, size_t size)
{
    void *copy = g_memdup2(whole, size);
    g_ptr_array_add(verdicts, copy);
    return copy;
}

void verdict_set(Verdict *verdict, Result result, char *message)
{
    verdict->result = result;
    g_free(verdict->message);
    verdict->message = message;
}

void verdict_give_up(Verdict *verdict, Result result, const char *reason)
{
    if (verdict->type->give_up)
        verdict->type->give_up(verdict, result, reason);
}

void verdict_require(Verdict *verdict, unsigned missing, const char *who)
{
    if (!missing)
        return;
    g_autofree char *names = names_of_bits(ability_names, missing);
    g_autofree char *reason = g_strconcat(who, " lacks ", names, NULL);
    verdict_give_up(verdict, RESULT_UNSUPPORTED, reason);
}

void verdict_retry(Verdict *verdict)
{
    verdict->wants_round = ++verdict->stalled_rounds < MOST_STALLED_ROUNDS;
}

void verdict_set_aside(Verdict *verdict, const Round *round, const char *seen)
{
    g_autofree char *stall = stall_describe(round);
    verdict_set(verdict, RESULT_INCONCLUSIVE,
                g_strconcat(seen, ", but the machine can explain that: ", stall, NULL));
    verdict_retry(verdict);
}

CheckResult *verdict_result(const Verdict *verdict)
{
    CheckResult *result = check_result_new(verdict->name, verdict->kind, verdict->level);
    result->result = verdict->result;
    result->rule = g_strdup(verdict->rule);
    result->message = g_strdup(verdict->message);
    result->cause = verdict->result == RESULT_FAIL ? g_strdup(verdict->cause) : NULL;
    if (verdict->type->fill)
        verdict->type->fill(verdict, result);
    return result;
}
