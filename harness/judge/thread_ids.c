// Whether each sample has the id of the thread that it was taken in. A stack shows what kind of
// thread that was: `main` runs in the leader, and the workload library's threads have their own
// root.
#include "harness/judge/value_aspects.h"
#include "workloads/lib/flametest/protocol.h"

#include <string.h>

// A thread with more samples than this, for its CPU time, has been given those of others. Timers
// that favour some threads stay below it.
#define MOST_SURPLUS 3
#define SURPLUS_SAMPLES 30

typedef struct {
    const Round *round;
    Inspection *inspection;
    GHashTable *threads;  // from a tid to its TruthThread
    GHashTable *leaders;  // the truth's pids
    GHashTable *threaded; // those of them that have such threads
    GHashTable *samples;  // from a tid to a double
} Threads;

static void threads_clear(Threads *threads)
{
    g_hash_table_unref(threads->threads);
    g_hash_table_unref(threads->leaders);
    g_hash_table_unref(threads->threaded);
    g_hash_table_unref(threads->samples);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Threads, threads_clear)

static Threads threads_of(const Round *round, Inspection *inspection)
{
    const Truth *truth = round->evidence->truth;
    Threads threads = {
        .round = round,
        .inspection = inspection,
        .threads = g_hash_table_new(g_int_hash, g_int_equal),
        .leaders = g_hash_table_new(g_int_hash, g_int_equal),
        .threaded = g_hash_table_new(g_int_hash, g_int_equal),
        .samples = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free),
    };
    for (guint i = 0; i < truth->processes->len; i++)
        g_hash_table_add(threads.leaders, &g_array_index(truth->processes, TruthProcess, i).pid);
    for (guint i = 0; i < truth->threads->len; i++) {
        TruthThread *thread = &g_array_index(truth->threads, TruthThread, i);
        g_hash_table_insert(threads.threads, &thread->tid, thread);
        g_hash_table_add(threads.threaded, &thread->pid);
    }
    for (guint i = 0; i < round->stacks->len; i++) {
        Stack *stack = round->stacks->pdata[i];
        double *samples = g_hash_table_lookup(threads.samples, &stack->tid);
        if (!samples)
            g_hash_table_insert(threads.samples, &stack->tid, samples = g_new0(double, 1));
        *samples += stack->count;
    }
    return threads;
}

// The index of the first user frame whose name is `name`, or starts with it; -1 if there is none.
static int find_frame(const Stack *stack, const char *name, bool is_prefix)
{
    size_t length = strlen(name) + !is_prefix;
    for (uint32_t i = 0; i < stack->depth; i++) {
        const Frame *frame = stack->frames[i];
        if (frame->function && !(frame->flags & FRAME_KERNEL) &&
            strncmp(frame->function, name, length) == 0)
            return (int)i;
    }
    return -1;
}

static void report_sound(const Threads *threads, const Stack *stack)
{
    inspection_sound(threads->inspection, stack);
    inspection_right(threads->inspection, "no sample has a wrong thread id");
}

static bool is_only_listed_thread(const Threads *threads, const Stack *stack)
{
    return g_hash_table_contains(threads->leaders, &stack->tid) &&
           !g_hash_table_contains(threads->threaded, &stack->tid) &&
           (!stack->pid || stack->pid == stack->tid);
}

// Without pids, an id that the truth does not know may be that of a child that it does not list.
static void inspect_leader(const Threads *threads, const Stack *stack, int frame)
{
    if (stack->pid ? stack->tid == stack->pid
                   : g_hash_table_contains(threads->leaders, &stack->tid))
        report_sound(threads, stack);
    else if (stack->pid || g_hash_table_contains(threads->threads, &stack->tid))
        inspection_faulty(threads->inspection, stack, frame,
                          "this is the main thread, whose id is the pid, but the tid is %d",
                          stack->tid);
}

static void inspect_known_thread(const Threads *threads, const Stack *stack,
                                 const TruthThread *thread)
{
    const Round *round = threads->round;
    double samples = *(double *)g_hash_table_lookup(threads->samples, &stack->tid);
    double due = sampling_due(round_sampling(round), (double)thread->cpu_ns);
    // A rate that is too high is another fault, and so are samples of a thread that only slept.
    double scale = round->cpu_ns > 0 ? MAX(round->samples / round->due, 1) : 1;
    if (due >= 1 && samples > MOST_SURPLUS * scale * due + SURPLUS_SAMPLES)
        inspection_faulty(threads->inspection, stack, -1,
                          "thread %d has %.0f samples, but used the CPU time of %.0f", stack->tid,
                          samples, due);
    else
        report_sound(threads, stack);
}

static void inspect_other_thread(const Threads *threads, const Stack *stack, int frame)
{
    // A process with no threads in the truth was forked by one, or numbers them in a namespace.
    bool is_listed = stack->pid ? g_hash_table_contains(threads->threaded, &stack->pid)
                                : g_hash_table_contains(threads->threaded, &stack->tid);
    if (!is_listed || find_frame(stack, FT_EXEC_PREFIX, true) >= 0)
        return;
    if (!stack->pid || stack->tid == stack->pid)
        inspection_faulty(threads->inspection, stack, frame,
                          "this is not the main thread, but the tid is the pid, %d", stack->tid);
    else
        inspection_faulty(threads->inspection, stack, frame,
                          "the tid is %d, which is none of the threads that start here",
                          stack->tid);
}

static void inspect_stack(const Threads *threads, const Stack *stack)
{
    const TruthThread *thread = g_hash_table_lookup(threads->threads, &stack->tid);
    if (thread && stack->pid && thread->pid != stack->pid)
        thread = NULL;
    int thread_root = find_frame(stack, FT_THREAD_ROOT, false);
    int main_frame = find_frame(stack, "main", false);
    if (main_frame >= 0 && thread_root < 0)
        inspect_leader(threads, stack, main_frame);
    else if (thread)
        inspect_known_thread(threads, stack, thread);
    else if (thread_root >= 0)
        inspect_other_thread(threads, stack, thread_root);
    else if (is_only_listed_thread(threads, stack))
        report_sound(threads, stack);
}

// These samples are not in the round, which takes them for those of another program.
static void find_threads_taken_for_processes(const Threads *threads)
{
    const GPtrArray *stacks = threads->round->evidence->profile->stacks;
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        const TruthThread *thread = g_hash_table_lookup(threads->threads, &stack->pid);
        if (thread && stack->tid == stack->pid &&
            !g_hash_table_contains(threads->leaders, &stack->pid) &&
            find_frame(stack, FT_THREAD_ROOT, false) >= 0)
            inspection_faulty(threads->inspection, stack, -1,
                              "the pid is %d, the id of a thread of process %d", stack->pid,
                              thread->pid);
    }
}

// Some writers put the address that pthread_self() returns there, which is read as no id.
static bool has_any_tid(const Round *round)
{
    for (guint i = 0; i < round->stacks->len; i++)
        if (((const Stack *)round->stacks->pdata[i])->tid != 0)
            return true;
    return false;
}

// perf makes ":4242" of a thread whose name it has not learnt.
static void inspect_names(const Round *round, Inspection *inspection)
{
    for (guint i = 0; i < round->stacks->len; i++) {
        const Stack *stack = round->stacks->pdata[i];
        const char *name = stack->thread_name;
        bool is_named =
            name && *name && (*name != ':' || name[1 + strspn(name + 1, G_CSET_DIGITS)]);
        inspection_gift(inspection, stack, is_named ? -1 : 0);
    }
}

static void inspect(const Round *round, Inspection *inspection)
{
    const Truth *truth = round->evidence->truth;
    // The same guess may not come off in another case, so it leaves nothing owed.
    if (!round->evidence->profile->guesses_threads)
        inspect_names(round, inspection);
    if (!(round->evidence->profile->carries & CARRIES_TIDS) || !has_any_tid(round)) {
        inspection_cannot(inspection, RESULT_UNSUPPORTED, "this profile holds no thread ids");
        return;
    }
    if (!truth || !truth->threads) {
        inspection_cannot(inspection, RESULT_SKIP, "no truth lists the workload's threads");
        return;
    }
    inspection_cannot(inspection, RESULT_SKIP, "no stack shows which thread it is from");
    g_auto(Threads) threads = threads_of(round, inspection);
    for (guint i = 0; i < round->stacks->len; i++)
        inspect_stack(&threads, round->stacks->pdata[i]);
    find_threads_taken_for_processes(&threads);
}

const Aspect thread_ids_aspect = {
    .name = "profile/thread-ids",
    .rule = "each sample has the id of the thread that it was taken in",
    .cause =
        "The kernel calls a thread's id its pid, and a process's its tgid, so the two are easily "
        "swapped. Or samples are merged by a key that leaves the thread out.",
    .gift = {"thread name", "a profiler that names threads in the control names them everywhere",
             "The name was read too late, after the thread had ended, or only for the threads that "
             "the profiler saw start. Take it with the sample."},
    .inspect = inspect,
};
