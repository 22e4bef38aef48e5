#include "bpf/sampling/perf_rings.h"

#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

enum {
    MIN_RING_SIZE = 128 << 10
};

typedef struct {
    int cpu, fd;
    struct perf_event_mmap_page *control; // the records follow it; NULL until it is mapped
} Ring;

struct PerfRings {
    size_t size, count;
    uint64_t whole_record[(UINT16_MAX + 1) / sizeof(uint64_t)]; // for one that wraps around
    Ring each[];
};

uint64_t perf_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

struct perf_event_attr perf_attributes(uint64_t config)
{
    return (struct perf_event_attr){
        .size = sizeof(struct perf_event_attr),
        .type = PERF_TYPE_SOFTWARE,
        .config = config,
        .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID,
        .sample_id_all = 1,
        .use_clockid = 1,
        .clockid = CLOCK_MONOTONIC,
    };
}

void perf_ask_for_news(struct perf_event_attr *attributes)
{
    attributes->mmap = attributes->mmap2 = 1;
    attributes->comm = attributes->comm_exec = 1;
    attributes->task = 1;
}

void perf_apply_news(Processes *processes, const struct perf_event_header *record)
{
    const void *body = record + 1;
    if (record->type == PERF_RECORD_MMAP2) {
        const MappingNews *news = body;
        const RecordStamp *stamp =
            (const void *)((const char *)record + record->size - sizeof *stamp);
        Region region = {
            .start = news->start,
            .end = news->start + news->size,
            .offset = news->offset,
            .file = {makedev(news->major, news->minor), news->inode, news->generation},
            .is_executable = true,
            .path = news->path,
            .time_ns = stamp->time_ns,
        };
        processes_note_mapping(processes, news->pid, news->tid, &region);
    } else if (record->type == PERF_RECORD_COMM) {
        const NameNews *news = body;
        if (news->pid == news->tid && news->pid != 0)
            processes_note_name(processes, news->pid, news->name,
                                record->misc & PERF_RECORD_MISC_COMM_EXEC);
    } else if (record->type == PERF_RECORD_FORK) {
        const ForkNews *news = body;
        if (news->pid == news->tid)
            processes_note_fork(processes, news->parent_pid, news->pid);
    } else if (record->type == PERF_RECORD_LOST) {
        processes_note_loss(processes);
    }
}

int perf_open(struct perf_event_attr *attributes, pid_t pid, int cpu, unsigned long flags)
{
    return (int)syscall(SYS_perf_event_open, attributes, pid, cpu, -1,
                        flags | PERF_FLAG_FD_CLOEXEC);
}

static void unmap_all(PerfRings *rings)
{
    for (Ring *ring = rings->each; ring < rings->each + rings->count; ring++)
        if (ring->control)
            munmap(g_steal_pointer(&ring->control), getpagesize() + rings->size);
}

static bool map_all(PerfRings *rings)
{
    for (Ring *ring = rings->each; ring < rings->each + rings->count; ring++) {
        void *memory = mmap(NULL, getpagesize() + rings->size, PROT_READ | PROT_WRITE, MAP_SHARED,
                            ring->fd, 0);
        if (memory == MAP_FAILED) {
            unmap_all(rings);
            return false;
        }
        ring->control = memory;
    }
    return true;
}

static bool open_all(PerfRings *rings, struct perf_event_attr *attributes, pid_t pid, int ready_fd)
{
    for (int cpu = 0; cpu < get_nprocs_conf(); cpu++) {
        int fd = perf_open(attributes, pid, cpu, 0);
        if (fd < 0 && errno == ENODEV) // it is offline
            continue;
        if (fd < 0)
            return false;
        rings->each[rings->count++] = (Ring){.cpu = cpu, .fd = fd};
    }
    // Users may lock only so much memory.
    while (!map_all(rings))
        if ((rings->size /= 2) < MIN_RING_SIZE)
            return false;
    for (size_t i = 0; i < rings->count; i++)
        if (epoll_ctl(ready_fd, EPOLL_CTL_ADD, rings->each[i].fd,
                      &(struct epoll_event){.events = EPOLLIN}) != 0)
            return false;
    return true;
}

PerfRings *perf_rings_open(struct perf_event_attr *attributes, pid_t pid, size_t size, int ready_fd)
{
    PerfRings *rings = g_malloc0(sizeof *rings + get_nprocs_conf() * sizeof(Ring));
    rings->size = size;
    if (open_all(rings, attributes, pid, ready_fd))
        return rings;
    int cause = errno;
    perf_rings_free(rings);
    errno = cause;
    return NULL;
}

void perf_rings_free(PerfRings *rings)
{
    if (!rings)
        return;
    unmap_all(rings);
    for (size_t i = 0; i < rings->count; i++)
        close(rings->each[i].fd);
    g_free(rings);
}

size_t perf_rings_count(const PerfRings *rings)
{
    return rings->count;
}

int perf_rings_cpu(const PerfRings *rings, size_t index)
{
    return rings->each[index].cpu;
}

int perf_rings_fd(const PerfRings *rings, size_t index)
{
    return rings->each[index].fd;
}

// Records are aligned to 8 bytes, so no such word wraps around.
static const void *ring_at(const Ring *ring, uint64_t offset)
{
    const struct perf_event_mmap_page *control = ring->control;
    return (const char *)control + control->data_offset +
           ((control->data_tail + offset) & (control->data_size - 1));
}

// UINT64_MAX if the ring is empty.
static uint64_t next_time(const Ring *ring)
{
    if (__atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE) == ring->control->data_tail)
        return UINT64_MAX;
    const struct perf_event_header *header = ring_at(ring, 0);
    size_t stamp =
        header->type == PERF_RECORD_SAMPLE ? sizeof *header : header->size - sizeof(RecordStamp);
    return *(const uint64_t *)ring_at(ring, stamp + offsetof(RecordStamp, time_ns));
}

static void deliver_next(PerfRings *rings, Ring *ring, RecordHandler *handle, void *context)
{
    const struct perf_event_header *record = ring_at(ring, 0);
    uint64_t tail = ring->control->data_tail;
    size_t size = record->size, before_end = rings->size - (tail & (rings->size - 1));
    if (size > before_end) {
        memcpy(rings->whole_record, record, before_end);
        memcpy((char *)rings->whole_record + before_end, ring_at(ring, before_end),
               size - before_end);
        record = (const void *)rings->whole_record;
    }
    handle(context, record, ring->cpu);
    __atomic_store_n(&ring->control->data_tail, tail + size, __ATOMIC_RELEASE);
}

static Ring *earliest_ring(PerfRings *rings, uint64_t until_ns)
{
    Ring *earliest = NULL;
    for (Ring *ring = rings->each; ring < rings->each + rings->count; ring++) {
        uint64_t time_ns = next_time(ring);
        if (time_ns <= until_ns) {
            earliest = ring;
            until_ns = time_ns;
        }
    }
    return earliest;
}

void perf_rings_deliver(PerfRings *rings, uint64_t until_ns, RecordHandler *handle, void *context)
{
    for (Ring *ring; (ring = earliest_ring(rings, until_ns));)
        deliver_next(rings, ring, handle, context);
}
