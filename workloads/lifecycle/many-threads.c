// 500 threads exist under a soft limit of 256 descriptors. All spin a little, the first and the
// last for a phase, and the program opens a file. A profiler that takes a descriptor for each
// thread runs out before the last one; if it is a library, it leaves none for the program.
#include <flametest/workload.h>

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    THREADS = 500,
    DESCRIPTOR_LIMIT = 256
};

static pthread_barrier_t all_threads;
static int spare_fd; // given up to report the harm

FT_SPINNER(spin_in_first_of_many)
FT_SPINNER(spin_in_last_of_many)

static FT_FRAME void one_of_many(void *number)
{
    pthread_barrier_wait(&all_threads); // all exist
    pthread_barrier_wait(&all_threads); // the profiler is attached
    FT_SPIN(50);
    if (*(int *)number == 1) {
        FT_PHASE ("first", rounds)
            spin_in_first_of_many(rounds);
    } else if (*(int *)number == THREADS) {
        FT_PHASE ("last", rounds)
            spin_in_last_of_many(rounds);
    }
}

static void open_a_file(void)
{
    int fd = open("/dev/null", O_RDONLY);
    if (fd < 0 && errno == EMFILE && close(spare_fd) == 0)
        ft_harmed("the program cannot open a file: all of its descriptors are taken");
    FT_CHECK(fd >= 0 && close(fd) == 0);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    struct rlimit limit;
    FT_CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0 && (spare_fd = dup(STDERR_FILENO)) >= 0);
    limit.rlim_cur = limit.rlim_max < DESCRIPTOR_LIMIT ? limit.rlim_max : DESCRIPTOR_LIMIT;
    FT_CHECK(setrlimit(RLIMIT_NOFILE, &limit) == 0);

    static int numbers[THREADS];
    pthread_barrier_init(&all_threads, NULL, THREADS + 1);
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i + 1;
        ft_thread(one_of_many, &numbers[i]);
    }
    pthread_barrier_wait(&all_threads);
    open_a_file();
    FT_PROVE(ft_thread_count() > THREADS, "the threads do not exist before the attach");
    ft_gate();
    pthread_barrier_wait(&all_threads);
    ft_wait();
    open_a_file();
    ft_finish();
}
