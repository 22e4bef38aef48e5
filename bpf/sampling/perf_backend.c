// Sampling without BPF or privileges: a clock for each thread on each CPU, which the kernel passes
// on to new threads and processes, and which copies a fixed amount of stack.
#include "bpf/sampling/perf_rings.h"
#include "bpf/sampling/sampler.h"
#include "bpf/unwind/arches.h"
#include "lib/symbols/kernel_symbols.h"

#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define PARANOID_PATH "/proc/sys/kernel/perf_event_paranoid"

enum {
    STACK_BYTES = 60 << 10, // a record holds 64 KiB at most
    FAST_STACK_BYTES = 16 << 10,
    FAST_RATE_HZ = 2000,
    MAX_STACK_SIZE = 8 << 20,
    RING_SIZE = 8 << 20,
    WAKEUPS_PER_SECOND = 250,
    MAX_ATTACH_PASSES = 8,
    FORMAT_LOST = 1 << 4, // PERF_FORMAT_LOST, which came with Linux 6.0
};

typedef struct {
    char name[THREAD_NAME_SIZE]; // "" for that of its process
    uint64_t event_ids[];        // on each CPU, the event whose samples count; 0 until one comes
} Thread;

typedef struct {
    Sampler base;
    Processes *processes;
    struct perf_event_attr clock;
    PerfRings *rings;
    GArray *clock_fds;
    GHashTable *threads; // by tid
    KernelSymbols *kernel_symbols;
    Recorder *recorder; // during a drain
} PerfSampler;

static Thread *find_thread(const PerfSampler *sampler, pid_t tid)
{
    return g_hash_table_lookup(sampler->threads, GINT_TO_POINTER(tid));
}

static Thread *add_thread(PerfSampler *sampler, pid_t tid, const char *name)
{
    size_t cpu_limit = perf_rings_cpu(sampler->rings, perf_rings_count(sampler->rings) - 1) + 1;
    Thread *thread = g_malloc0(sizeof *thread + cpu_limit * sizeof *thread->event_ids);
    g_strlcpy(thread->name, name, sizeof thread->name);
    g_hash_table_insert(sampler->threads, GINT_TO_POINTER(tid), thread);
    return thread;
}

static Thread *thread_from_proc(PerfSampler *sampler, pid_t tid)
{
    g_autofree char *name = procfs_read(tid, "comm");
    return add_thread(sampler, tid, name ? g_strchomp(name) : "");
}

static const uint64_t *read_kernel_frames(const uint64_t *words, Sample *sample)
{
    uint64_t count = *words++;
    bool has_marker = count > 0 && words[0] == (uint64_t)PERF_CONTEXT_KERNEL;
    sample->kernel_frames = words + 1;
    sample->kernel_depth = has_marker ? count - 1 : 0;
    return words + count;
}

// The kernel writes the registers that `mask` asks for, in the order of their numbers.
static const uint64_t *read_registers(const uint64_t *words, uint64_t mask, Sample *sample)
{
    uint64_t abi = *words++;
    if (abi == PERF_SAMPLE_REGS_ABI_NONE) {
        sample->flags = SAMPLE_EXITING;
        return words;
    }
    const Arch *arch = sample->user.arch = arch_of_host(abi == PERF_SAMPLE_REGS_ABI_32);
    for (unsigned i = 0; arch && i < arch->register_count; i++) {
        int position = __builtin_popcountll(mask & ((UINT64_C(1) << arch->perf_index[i]) - 1));
        registers_set(&sample->user.registers, i, arch_word(arch, words[position]));
    }
    return words + __builtin_popcountll(mask);
}

static void read_stack(const uint64_t *words, StackPiece *piece, ThreadState *user)
{
    uint64_t room = *words++, sp = user->registers.value[user->arch->sp];
    *piece = (StackPiece){.address = sp, .size = room ? words[room / sizeof *words] : 0};
    user->stack = (StackCopy){.bytes = (const uint8_t *)words, .pieces = piece, .piece_count = 1};
    user->lacks_red_zone = true;
    if (piece->size == room)
        user->stack.omitted[1] = (AddressRange){sp + room, sp + MAX_STACK_SIZE};
}

static void add_sample(PerfSampler *sampler, const struct perf_event_header *record, int cpu)
{
    const RecordStamp *stamp = (const void *)(record + 1);
    if (stamp->pid == 0 || stamp->pid == UINT32_MAX) // it has no pid here, or none any more
        return;
    Thread *thread = find_thread(sampler, stamp->tid);
    thread = thread ? thread : thread_from_proc(sampler, stamp->tid);
    // A thread that started while we attached may have inherited a clock and been given one too.
    if (thread->event_ids[cpu] != 0 && thread->event_ids[cpu] != stamp->event_id)
        return;
    thread->event_ids[cpu] = stamp->event_id;

    Sample sample = {
        .pid = stamp->pid, .tid = stamp->tid, .thread_name = *thread->name ? thread->name : NULL};
    const uint64_t *words = read_kernel_frames((const uint64_t *)(stamp + 1), &sample);
    words = read_registers(words, sampler->clock.sample_regs_user, &sample);
    StackPiece piece;
    if (sample.user.arch)
        read_stack(words, &piece, &sample.user);
    recorder_add(sampler->recorder, &sample);
}

static void take_record(void *context, const struct perf_event_header *record, int cpu)
{
    PerfSampler *sampler = context;
    const ForkNews *task = (const void *)(record + 1);
    const NameNews *renamed = (const void *)(record + 1);
    if (record->type == PERF_RECORD_SAMPLE) {
        add_sample(sampler, record, cpu);
    } else if (record->type == PERF_RECORD_FORK) {
        const Thread *parent = find_thread(sampler, task->parent_tid);
        add_thread(sampler, task->tid, parent ? parent->name : "");
    } else if (record->type == PERF_RECORD_COMM) {
        add_thread(sampler, renamed->tid, renamed->name);
    } else if (record->type == PERF_RECORD_EXIT) {
        g_hash_table_remove(sampler->threads, GINT_TO_POINTER(task->tid));
    }
    perf_apply_news(sampler->processes, record);
    if (record->type == PERF_RECORD_LOST)
        sampler->base.lost_samples += ((const LossNews *)(record + 1))->count;
}

static void drain(Sampler *base, Recorder *recorder)
{
    PerfSampler *sampler = (PerfSampler *)base;
    sampler->recorder = recorder;
    perf_rings_deliver(sampler->rings, perf_now_ns(), take_record, sampler);
}

// A ring tells of a loss only in front of its next record, and at the end there may be none.
static void count_last_losses(Sampler *base)
{
    const PerfSampler *sampler = (PerfSampler *)base;
    uint64_t total = 0;
    for (guint i = 0; i < sampler->clock_fds->len; i++) {
        struct {
            uint64_t time_ns, lost;
        } counts;
        if (read(g_array_index(sampler->clock_fds, int, i), &counts, sizeof counts) ==
            sizeof counts)
            total += counts.lost;
    }
    base->lost_samples = MAX(base->lost_samples, total);
}

static bool explain_refusal(GError **error, const char *target)
{
    if (errno == EMFILE)
        return error_input(error, "too few descriptors to sample %s: raise `ulimit -Hn`", target);
    if (errno != EACCES && errno != EPERM)
        return error_system(error, "cannot sample %s with perf events", target);
    g_autofree char *level = NULL;
    g_file_get_contents(PARANOID_PATH, &level, NULL, NULL);
    return error_input(error,
                       "no permission to sample %s: run as root. Users may sample their own "
                       "processes if " PARANOID_PATH " is at most 2, and it is %s",
                       target, level ? g_strchomp(level) : "unknown");
}

// On false, errno says why.
static bool open_clocks(PerfSampler *sampler, int target, unsigned long flags)
{
    for (size_t i = 0; i < perf_rings_count(sampler->rings); i++) {
        int fd = perf_open(&sampler->clock, target, perf_rings_cpu(sampler->rings, i), flags);
        if (fd < 0)
            return false;
        g_array_append_val(sampler->clock_fds, fd);
        if (ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, perf_rings_fd(sampler->rings, i)) != 0)
            return false;
    }
    return true;
}

// A thread that starts before its creator has a clock inherits none, so this lists the threads
// again until it finds no new one.
static bool follow(Sampler *base, pid_t pid, GError **error)
{
    PerfSampler *sampler = (PerfSampler *)base;
    g_autofree char *target = g_strdup_printf("process %d", pid);
    bool found_new = true;
    for (int pass = 0; found_new && pass < MAX_ATTACH_PASSES; pass++) {
        g_autoptr(GArray) tids = procfs_list_threads(pid);
        found_new = false;
        for (guint i = 0; i < tids->len; i++) {
            pid_t tid = g_array_index(tids, pid_t, i);
            if (find_thread(sampler, tid))
                continue;
            found_new = true;
            thread_from_proc(sampler, tid);
            if (!open_clocks(sampler, tid, 0) && errno != ESRCH) // gone, or a zombie leader
                return explain_refusal(error, target);
        }
    }
    return true;
}

static bool may_open(struct perf_event_attr attributes)
{
    int fd = perf_open(&attributes, 0, -1, 0);
    return fd >= 0 && close(fd) == 0;
}

static struct perf_event_attr clock_attributes(unsigned rate_hz)
{
    struct perf_event_attr clock = perf_attributes(PERF_COUNT_SW_CPU_CLOCK);
    perf_ask_for_news(&clock);
    clock.sample_period = (uint64_t)(1e9 / rate_hz);
    clock.sample_type |= PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
    clock.sample_stack_user = rate_hz < FAST_RATE_HZ ? STACK_BYTES : FAST_STACK_BYTES;
    clock.wakeup_events = MAX(rate_hz / WAKEUPS_PER_SECOND, 1);
    clock.inherit = clock.exclude_callchain_user = 1;
    struct perf_event_attr trial = perf_attributes(PERF_COUNT_SW_DUMMY);
    clock.exclude_kernel = clock.exclude_callchain_kernel = !may_open(trial);
    trial.exclude_kernel = 1;
    trial.read_format = FORMAT_LOST;
    clock.read_format = may_open(trial) ? FORMAT_LOST : 0;
    const Arch *arch = arch_of_host(false);
    for (unsigned i = 0; i < arch->register_count; i++)
        clock.sample_regs_user |= UINT64_C(1) << arch->perf_index[i];
    return clock;
}

static const char *name_kernel_address(void *context, uint64_t address)
{
    return kernel_symbols_lookup(context, address);
}

static void sampler_free(Sampler *base)
{
    PerfSampler *sampler = (PerfSampler *)base;
    for (guint i = 0; i < sampler->clock_fds->len; i++)
        close(g_array_index(sampler->clock_fds, int, i));
    g_array_unref(sampler->clock_fds);
    g_hash_table_unref(sampler->threads);
    kernel_symbols_free(sampler->kernel_symbols);
    perf_rings_free(sampler->rings);
    close(base->ready_fd);
    g_free(sampler);
}

static Sampler *start(const SamplerSetup *setup, GError **error)
{
    KernelSymbols *kernel_symbols = kernel_symbols_new(KERNEL_SYMBOLS_PATH);
    PerfSampler *sampler = g_new(PerfSampler, 1);
    *sampler = (PerfSampler){
        .base = {.backend = &backend_perf_event,
                 .ready_fd = epoll_create1(EPOLL_CLOEXEC),
                 .kernel = {name_kernel_address, kernel_symbols}},
        .processes = setup->processes,
        .clock = clock_attributes(setup->rate_hz),
        .clock_fds = g_array_new(FALSE, FALSE, sizeof(int)),
        .threads = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .kernel_symbols = kernel_symbols,
    };
    // The rings belong to idle events on our own thread, so they outlast any sampled one.
    struct perf_event_attr owner = perf_attributes(PERF_COUNT_SW_DUMMY);
    owner.exclude_kernel = 1;
    sampler->rings = perf_rings_open(&owner, 0, RING_SIZE, sampler->base.ready_fd);
    if (sampler->rings &&
        (!setup->cgroup || open_clocks(sampler, setup->cgroup->fd, PERF_FLAG_PID_CGROUP)))
        return &sampler->base;
    explain_refusal(error, sampler->rings ? "the cgroup" : "any process");
    sampler_free(&sampler->base);
    return NULL;
}

const Backend backend_perf_event = {"perf-event", start,        follow,
                                    drain,        sampler_free, count_last_losses};
