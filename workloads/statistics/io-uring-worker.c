// The time is spent in an io_uring worker: a thread of the process that never leaves the kernel.
// Its saved user registers are those of the thread that made it, with the pc and the stack pointer
// zeroed.
#include <flametest/workload.h>

#include <fcntl.h>
#include <linux/io_uring.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static char buffer[4 << 20];

static uint64_t cpu_ns_of_other_threads(void)
{
    struct timespec all;
    FT_CHECK(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &all) == 0);
    return all.tv_sec * UINT64_C(1000000000) + all.tv_nsec - ft_cpu_ns();
}

static char *map_ring(int ring, off_t offset)
{
    char *memory = mmap(NULL, getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED, ring, offset);
    FT_CHECK(memory != MAP_FAILED);
    return memory;
}

// A profiler that is a library may have threads of its own, but they use little time.
static FT_FRAME void keep_worker_busy(int ring, const struct io_uring_params *layout)
{
    char *queues = map_ring(ring, IORING_OFF_SQ_RING);
    struct io_uring_sqe *request = (void *)map_ring(ring, IORING_OFF_SQES);
    int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    ft_phase_add("worker", 0);
    uint64_t start_ns = cpu_ns_of_other_threads();
    int64_t used_ns = 0;
    while (used_ns < (int64_t)ft_phase_budget_ns()) {
        *request = (struct io_uring_sqe){.opcode = IORING_OP_READ,
                                         .flags = IOSQE_ASYNC,
                                         .fd = source,
                                         .addr = (uintptr_t)buffer,
                                         .len = sizeof buffer};
        __atomic_add_fetch((unsigned *)(queues + layout->sq_off.tail), 1, __ATOMIC_SEQ_CST);
        FT_CHECK(syscall(SYS_io_uring_enter, ring, 1, 0, 0, NULL, 0) == 1);
        FT_CHECK(TEMP_FAILURE_RETRY(syscall(SYS_io_uring_enter, ring, 0, 1, IORING_ENTER_GETEVENTS,
                                            NULL, 0)) == 0);
        FT_PROVE(((struct io_uring_cqe *)(queues + layout->cq_off.cqes))->res > 0,
                 "the read failed");
        __atomic_add_fetch((unsigned *)(queues + layout->cq_off.head), 1, __ATOMIC_SEQ_CST);
        used_ns = (int64_t)(cpu_ns_of_other_threads() - start_ns);
        ft_progress();
    }
    ft_phase_add("worker", used_ns);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    struct io_uring_params layout = {0};
    int ring = (int)syscall(SYS_io_uring_setup, 1, &layout);
    if (ring < 0 || !(layout.features & IORING_FEAT_NATIVE_WORKERS))
        ft_skip("it needs io_uring, with workers that are threads of the process");
    memset(buffer, 1, sizeof buffer);
    ft_gate();
    keep_worker_busy(ring, &layout);
    ft_finish();
}
