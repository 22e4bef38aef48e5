// The signal handler, and a timer for each thread that follows threads, fork and exec.
// One timer for the whole process would lose signals, and favour some threads over others.
#include "sigprof.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    DEFAULT_HZ = 99,
    MAX_HZ = 100000,
    SECOND_NS = 1000000000
};

typedef struct {
    void *(*routine)(void *argument);
    void *argument;
} ThreadStart;

static long period_ns;
static pid_t profiled_pid;
static pthread_key_t timer_key;
static struct sigaction programs_action;
static __typeof__(pthread_create) *real_pthread_create;
static __typeof__(execve) *real_execve;
static THREAD_LOCAL timer_t timer;
static THREAD_LOCAL unsigned periods_due;
static THREAD_LOCAL sigset_t mask_before_fork;

static uintptr_t interrupted_pc(const ucontext_t *context)
{
#ifdef __aarch64__
    return context->uc_mcontext.pc;
#else
    return context->uc_mcontext.gregs[REG_RIP];
#endif
}

// Once and early: dlsym clears the program's dlerror, and takes a lock that a child may inherit.
static void find_real_functions(void)
{
    if (real_execve)
        return;
    real_pthread_create = dlsym(RTLD_NEXT, "pthread_create");
    real_execve = dlsym(RTLD_NEXT, "execve");
}

static void pass_on_to_program(int number, siginfo_t *info, void *context)
{
    if (programs_action.sa_handler == SIG_DFL || programs_action.sa_handler == SIG_IGN)
        return;
    if (programs_action.sa_flags & SA_SIGINFO)
        programs_action.sa_sigaction(number, info, context);
    else
        programs_action.sa_handler(number);
}

// The kernel looks at CPU timers once a tick, so one signal can stand for several periods.
static void on_sigprof(int number, siginfo_t *info, void *context)
{
    if (info->si_code != SI_TIMER || info->si_value.sival_ptr != &timer_key) {
        pass_on_to_program(number, info, context);
        return;
    }
    int saved_errno = errno;
    periods_due += 1 + info->si_overrun;
    if (!remedy_allows_sample(interrupted_pc(context)) || samples_take(periods_due))
        periods_due = 0;
    errno = saved_errno;
}

// The first period is cut at random, so that a thread that lives for less has its chance.
static void start_timer(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    struct itimerspec schedule = {.it_value.tv_nsec = 1 + now.tv_nsec * 7919 % period_ns,
                                  .it_interval.tv_nsec = period_ns};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = SIGPROF,
                             .sigev_value.sival_ptr = &timer_key, // marks the signal as ours
                             ._sigev_un._tid = gettid()};
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0) {
        perror("sigprof: a thread goes unsampled: timer_create");
        return;
    }
    pthread_setspecific(timer_key, &timer);
    timer_settime(timer, 0, &schedule, NULL);
}

static void delete_timer(void *thread_timer)
{
    timer_delete(*(timer_t *)thread_timer);
}

static void *run_thread(void *data)
{
    ThreadStart start = *(ThreadStart *)data;
    free(data);
    if (profiled_pid)
        start_timer();
    return start.routine(start.argument);
}

WRAPPER int pthread_create(pthread_t *thread, const pthread_attr_t *attr,
                           void *(*start_routine)(void *), void *arg)
{
    find_real_functions(); // another library's constructor may come before ours
    ThreadStart *start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    *start = (ThreadStart){start_routine, arg};
    int error = real_pthread_create(thread, attr, run_thread, start);
    if (error)
        free(start);
    return error;
}

// The pause keeps the child from inheriting a lock that another thread's handler holds. The mask
// keeps old kernels from restarting a long fork at each signal.
static void before_fork(void)
{
    sigset_t sigprof;
    sigemptyset(&sigprof);
    sigaddset(&sigprof, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &sigprof, &mask_before_fork);
    samples_pause();
}

static void after_fork(void)
{
    samples_resume();
    pthread_sigmask(SIG_SETMASK, &mask_before_fork, NULL);
}

static void after_fork_in_child(void)
{
    profiled_pid = getpid();
    periods_due = 0;
    samples_forget_parent();
    after_fork();
    start_timer();
}

// The kernel deletes the timers at exec. A child of vfork has only its parent's samples.
WRAPPER int execve(const char *path, char *const argv[], char *const envp[])
{
    find_real_functions();
    if (getpid() == profiled_pid) {
        samples_pause();
        samples_flush();
        samples_resume();
    }
    return real_execve(path, argv, envp);
}

__attribute__((constructor)) static void start_profiling(void)
{
    find_real_functions();
    const char *setting = getenv("SIGPROF_HZ");
    char *rest = "";
    long hz = setting ? strtol(setting, &rest, 10) : DEFAULT_HZ;
    if (*rest || hz < 2 || hz > MAX_HZ) {
        fprintf(stderr, "sigprof: SIGPROF_HZ must be from 2 to %d, not '%s'\n", MAX_HZ, setting);
        return;
    }
    period_ns = SECOND_NS / hz;
    profiled_pid = getpid();
    output_init(period_ns);
    pthread_key_create(&timer_key, delete_timer);
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
    struct sigaction action = {.sa_sigaction = on_sigprof,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    sigdelset(&action.sa_mask, SIGINT); // so that a handler that hangs can be interrupted
    sigdelset(&action.sa_mask, SIGTERM);
    sigaction(SIGPROF, &action, &programs_action);
    start_timer();
}

__attribute__((destructor)) static void stop_profiling(void)
{
    samples_pause();
    samples_flush();
}
