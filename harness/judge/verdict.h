// One check on its way to a verdict, over the rounds. The judge knows every check only as this.
#pragma once

#include "harness/judge/round.h"

typedef struct VerdictType VerdictType;

// The first member of each type's own struct.
typedef struct {
    const VerdictType *type;
    const char *name;
    const char *rule, *cause; // what is expected, and what usually causes a failure; may be NULL
    CheckKind kind;
    Level level;
    unsigned needs; // Ability: without any of them it is unsupported
    Result result;
    char *message;
    bool wants_round;
    double samples; // that it has to go by. The fewer, the longer is the round that it wants
    unsigned stalled_rounds;
} Verdict;

// Any of the functions may be NULL.
struct VerdictType {
    // Sees a round that went well before all others. True has it run again, and hides it from them.
    bool (*rejects_round)(Verdict *verdict, const Round *round);
    void (*add_round)(Verdict *verdict, const Round *round);
    // No further round will come. It takes this result unless it has found one of its own.
    void (*give_up)(Verdict *verdict, Result result, const char *reason);
    // Adds to a result that has the members above.
    void (*fill)(const Verdict *verdict, CheckResult *result);
    void (*clear)(Verdict *verdict);
};

// Adds those checks of one type that the case has and the settings select. Both outlive them.
typedef void VerdictsOpen(GPtrArray *verdicts, const Expectation *expectation,
                          const JudgeSettings *settings);

// Whether it can only be given a round whose profile can be weighed.
static inline bool verdict_needs_profile(const Verdict *verdict)
{
    return verdict->kind != CHECK_KIND_SURVIVAL;
}

// Adds a copy of a type's struct to the array, which owns it, and returns that copy.
#define VERDICTS_ADD(verdicts, ...) verdicts_add(verdicts, &(__VA_ARGS__), sizeof(__VA_ARGS__))
void *verdicts_add(GPtrArray *verdicts, const void *whole, size_t size);
GPtrArray *verdicts_new(void);

// Takes `message`.
void verdict_set(Verdict *verdict, Result result, char *message);

void verdict_give_up(Verdict *verdict, Result result, const char *reason);

// Gives up, as unsupported, if anything is `missing`. `who` is what lacks it: "the profiler".
void verdict_require(Verdict *verdict, unsigned missing, const char *who);

// Asks for another round in place of one that the machine has spoilt, but not for ever.
void verdict_retry(Verdict *verdict);

// The same for a stall, which can explain what was `seen`.
void verdict_set_aside(Verdict *verdict, const Round *round, const char *seen);

CheckResult *verdict_result(const Verdict *verdict);
