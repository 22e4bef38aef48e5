#include "harness/judge/round.h"

#include "harness/judge/warm_up_stacks.h"
#include "harness/model/glob.h"
#include "harness/model/place.h"
#include "workloads/lib/flametest/protocol.h"

#include <string.h>

enum {
    NEARBY_IDS = 1 << 16, // how far past its pid the ids of a process's threads may lie
};

// The pids of the truth's processes that have this role, or any if it is NULL. NULL if the truth
// cannot narrow them down.
static GHashTable *pids_of(const Truth *truth, const char *role)
{
    if (!truth || truth->processes->len == 0)
        return NULL;
    GHashTable *pids = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < truth->processes->len; i++) {
        TruthProcess *process = &g_array_index(truth->processes, TruthProcess, i);
        if (!role || g_str_equal(role, process->role))
            g_hash_table_add(pids, &process->pid);
    }
    return pids;
}

static bool is_among(GHashTable *pids, int32_t pid)
{
    return !pids || g_hash_table_contains(pids, &pid);
}

static bool could_be_our_thread(const Truth *truth, GHashTable *pids, int32_t tid)
{
    for (guint i = 0; i < truth->tids->len; i++)
        if (g_array_index(truth->tids, int32_t, i) == tid)
            return true;
    bool lists_all = truth->tids->len > 0 && truth->tids->len < FT_MAX_TIDS;
    int64_t distance = (int64_t)tid - g_array_index(truth->processes, TruthProcess, 0).pid;
    return tid == 0 || is_among(pids, tid) || (!lists_all && distance > 0 && distance < NEARBY_IDS);
}

// Thread ids cannot sort samples by process, but one that we know vouches for the profile.
static bool tids_are_of_another_run(const Profile *profile, const Truth *truth, GHashTable *pids)
{
    for (guint i = 0; i < profile->stacks->len; i++)
        if (could_be_our_thread(truth, pids, ((const Stack *)profile->stacks->pdata[i])->tid))
            return false;
    return true;
}

static void sort_stacks(Round *round, const Profile *profile, const Truth *truth)
{
    g_autoptr(GHashTable) pids = pids_of(truth, NULL);
    bool has_pids = profile->carries & CARRIES_PIDS;
    bool another_run = truth && pids && !has_pids && (profile->carries & CARRIES_TIDS) &&
                       tids_are_of_another_run(profile, truth, pids);
    for (guint i = 0; i < profile->stacks->len; i++) {
        Stack *stack = profile->stacks->pdata[i];
        if (another_run || (has_pids && !is_among(pids, stack->pid))) {
            round->strangers += stack->count;
        } else if (warm_up_owns(stack, profile, truth)) {
            g_ptr_array_add(round->warm_up, stack);
        } else if (stack->count > 0) {
            g_ptr_array_add(round->stacks, stack);
            round->samples += stack->count;
        }
    }
}

// A profile with no samples shows nothing about its format, so it is excused nothing.
static unsigned lacks_of_format(const Profile *profile)
{
    static const struct {
        ProfileCarries carried;
        Ability ability;
    } links[] = {
        {CARRIES_NAMES, ABILITY_NAMES},
        {CARRIES_MODULES, ABILITY_MODULES},
        {CARRIES_PIDS, ABILITY_PIDS},
        {CARRIES_THREAD_NAMES, ABILITY_THREAD_NAMES},
        {CARRIES_KERNEL_MARKS, ABILITY_KERNEL_FRAMES},
    };
    unsigned lacks = 0;
    for (size_t i = 0; profile->samples > 0 && i < G_N_ELEMENTS(links); i++)
        if (!(profile->carries & links[i].carried))
            lacks |= links[i].ability;
    return lacks;
}

static bool has_build_ids(const Profile *profile)
{
    for (guint i = 0; i < profile->stacks->len; i++) {
        const Stack *stack = profile->stacks->pdata[i];
        for (uint32_t depth = 0; depth < stack->depth; depth++) {
            const Frame *frame = stack->frames[depth];
            if (frame->module && frame->module->build_id && !(frame->flags & FRAME_KERNEL))
                return true;
        }
    }
    return false;
}

// Names that flametest looked up say which file a profiler meant only if it went by build id.
static unsigned lacks_without_names(const Round *round, const Profile *profile)
{
    if (round->format_lacks & ABILITY_NAMES)
        return ABILITY_FILE_IDENTITY | ABILITY_CALL_SITES;
    return profile->samples > 0 && (round->settings->lacks & ABILITY_NAMES) &&
                   !has_build_ids(profile)
               ? ABILITY_FILE_IDENTITY
               : 0;
}

Round *round_new(const Evidence *evidence, const JudgeSettings *settings)
{
    Round *round = g_new(Round, 1);
    *round = (Round){evidence, settings, .stacks = g_ptr_array_new(), .warm_up = g_ptr_array_new()};
    const Truth *truth = evidence->truth;
    double amount = 0;
    for (guint i = 0; truth && i < truth->phases->len; i++) {
        const TruthPhase *phase = &g_array_index(truth->phases, TruthPhase, i);
        round->cpu_ns += phase->cpu_ns;
        amount += sampling_amount(&settings->sampling, phase);
    }
    round->due = sampling_due(&settings->sampling, amount);
    if (evidence->profile) {
        sort_stacks(round, evidence->profile, truth);
        round->samples_of_phases = round->samples;
        round->format_lacks = lacks_of_format(evidence->profile);
        round->format_lacks |= lacks_without_names(round, evidence->profile);
        // A few stray samples, as of the kernel or the loader, have no lines under any profiler.
        round->has_no_lines = round->samples > round->due / 10 && !stacks_have_lines(round->stacks);
    }
    return round;
}

void round_free(Round *round)
{
    if (!round)
        return;
    g_ptr_array_unref(round->stacks);
    g_ptr_array_unref(round->warm_up);
    g_free(round);
}

static bool name_fits(const char *glob, const char *name)
{
    return !glob || (name && glob_matches(glob, name, strlen(name)));
}

GPtrArray *round_narrow(const Round *round, const GPtrArray *stacks, const Check *check)
{
    const char *role = check->process.name;
    g_autoptr(GHashTable) pids = role ? pids_of(round->evidence->truth, role) : NULL;
    GPtrArray *left = g_ptr_array_new();
    for (guint i = 0; i < stacks->len; i++) {
        Stack *stack = stacks->pdata[i];
        if (is_among(pids, stack->pid) && name_fits(check->thread_name, stack->thread_name))
            g_ptr_array_add(left, stack);
    }
    return left;
}

static CounterSource reported_counter(const Round *round, Counter counter, const Check *check,
                                      double *value)
{
    const Counters *counters = round->evidence->counters;
    const char *role = check ? check->process.name : NULL;
    const char *comm = check ? check->thread_name : NULL;
    g_autoptr(GHashTable) pids = pids_of(round->evidence->truth, role);
    bool kept_by_process = false, found = false;
    *value = 0;
    for (guint i = 0; counters && i < counters->processes->len; i++) {
        const ProcessCounters *process = counters->processes->pdata[i];
        kept_by_process |= process->counters.present[counter];
        if (!process->counters.present[counter] || !is_among(pids, process->pid) ||
            !name_fits(comm, process->comm))
            continue;
        double own = process->counters.value[counter];
        *value = counter == COUNTER_PROC_PARSE_USEC_MAX ? MAX(*value, own) : *value + own;
        found = true;
    }
    bool left_out = counters && counters->absence[counter] == ABSENCE_ZERO &&
                    (kept_by_process || !counters->global.present[counter]);
    if (found || left_out)
        return SOURCE_PROCESSES;
    // A total that is made of other processes' counts, or that cannot be narrowed, is not ours.
    if (!counters || kept_by_process || role || comm || !counters->global.present[counter])
        return SOURCE_NONE;
    *value = counters->global.value[counter];
    return SOURCE_GLOBAL;
}

static bool is_failure(Counter outcome)
{
    return outcome != COUNTER_UNWIND_COMPLETE && outcome != COUNTER_UNWIND_IN_EXEC &&
           outcome != COUNTER_UNWIND_EXITING;
}

static bool is_only_global(const Round *round, Counter counter)
{
    const Counters *counters = round->evidence->counters;
    for (guint i = 0; counters && i < counters->processes->len; i++)
        if (((const ProcessCounters *)counters->processes->pdata[i])->counters.present[counter])
            return false;
    return counters && counters->global.value[counter] > 0;
}

CounterSource round_counter(const Round *round, Counter counter, const Check *check, double *value)
{
    CounterSource source = reported_counter(round, counter, check, value);
    if (counter != COUNTER_UNWIND_FAILED || source != SOURCE_NONE)
        return source;
    for (int reason = 0; reason < UNWIND_OUTCOME_COUNT; reason++) {
        double part = 0;
        CounterSource its_source =
            is_failure(reason) ? reported_counter(round, reason, check, &part) : SOURCE_NONE;
        // A reason that has occurred, but cannot be told by process, leaves the sum unknown.
        if (its_source == SOURCE_NONE && is_failure(reason) && is_only_global(round, reason)) {
            *value = 0;
            return SOURCE_NONE;
        }
        *value += part;
        if (its_source != SOURCE_NONE && source != SOURCE_GLOBAL)
            source = its_source;
    }
    return source;
}

static CounterDoubt doubt_of(const Round *round, Counter counter, const Check *check)
{
    const Counters *counters = round->evidence->counters;
    g_autoptr(GHashTable) pids = pids_of(round->evidence->truth, check->process.name);
    CounterDoubt doubt = counters->global.doubt[counter];
    bool kept_by_process = false;
    for (guint i = 0; i < counters->processes->len && !doubt; i++) {
        const ProcessCounters *process = counters->processes->pdata[i];
        kept_by_process |= process->counters.present[counter];
        if (is_among(pids, process->pid))
            doubt = process->counters.doubt[counter];
    }
    double value;
    bool is_absent = reported_counter(round, counter, check, &value) == SOURCE_NONE &&
                     (kept_by_process || !counters->global.present[counter]);
    return !doubt && is_absent && counters->absence[counter] == ABSENCE_UNKNOWN ? DOUBT_ABSENT
                                                                                : doubt;
}

CounterDoubt round_counter_doubt(const Round *round, const Check *check, Counter *counter)
{
    if (!round->evidence->counters)
        return DOUBT_NONE;
    CounterDoubt doubt = doubt_of(round, *counter = check->counter, check);
    double value;
    bool is_sum = check->counter == COUNTER_UNWIND_FAILED &&
                  reported_counter(round, check->counter, check, &value) == SOURCE_NONE;
    for (int reason = 0; is_sum && !doubt && reason < UNWIND_OUTCOME_COUNT; reason++)
        if (is_failure(reason))
            doubt = doubt_of(round, *counter = reason, check);
    return doubt;
}
