// One round's evidence as the checks see it: the workload's own samples and counters.
#pragma once

#include "harness/judge/blame.h"
#include "harness/judge/evidence.h"

typedef struct {
    const Evidence *evidence;
    const JudgeSettings *settings;
    GPtrArray *stacks;        // of Stack: the workload's, without warm-up
    GPtrArray *warm_up;       // of Stack: the workload's warm-up
    double samples;           // in `stacks`
    double samples_of_phases; // the same, but for a runtime's start-up, compiler and collector
    double strangers;         // samples of other processes, or of another run
    double cpu_ns;            // of all phases; 0 without a truth
    double due;               // the draws for all phases, or the fewest; 0 without a truth
    unsigned format_lacks;    // Ability: what the profile's format cannot hold
    bool has_no_lines;        // `stacks` has more than strays, and no frame has a source line
    unsigned number;          // from 1; the judge sets it, and the blame
    const Blame *blame;
} Round;

// It borrows from both arguments.
Round *round_new(const Evidence *evidence, const JudgeSettings *settings);
void round_free(Round *round);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Round, round_free)

// Whether the profile holds other cases too.
static inline bool round_is_shared(const Round *round)
{
    return round->settings->shared_profile || round->evidence->has_company;
}

static inline const Sampling *round_sampling(const Round *round)
{
    return &round->settings->sampling;
}

// True too if the profile or the truth cannot tell.
static inline bool round_is_of_main_process(const Round *round, const Stack *stack)
{
    const Truth *truth = round->evidence->truth;
    return !stack->pid || !truth || truth->processes->len == 0 ||
           stack->pid == g_array_index(truth->processes, TruthProcess, 0).pid;
}

// Those of `stacks` that the check's `process` and `thread_name` leave, in a new array.
GPtrArray *round_narrow(const Round *round, const GPtrArray *stacks, const Check *check);

typedef enum {
    SOURCE_NONE,
    SOURCE_PROCESSES,
    SOURCE_GLOBAL,
} CounterSource;

// Sums a counter over the workload's processes, or else takes the global one. `check` narrows the
// processes, and may be NULL.
CounterSource round_counter(const Round *round, Counter counter, const Check *check, double *value);

// Why the check's counter cannot be judged. `counter` is set to the one at fault, which for
// unwind.failed may be one of its reasons.
CounterDoubt round_counter_doubt(const Round *round, const Check *check, Counter *counter);
