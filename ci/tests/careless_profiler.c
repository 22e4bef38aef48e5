// The mistakes that the harm cases are after, one at a time: $MISTAKE names it. It is preloaded
// ahead of examples/sigprof, which writes the profile, and passes that one's signals on to it.
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int output_fd;
static bool has_started;
static struct sigaction sound_profiler;
static const struct Mistake *mistake;

static void clobber_errno(ucontext_t *context)
{
    (void)context;
    close(-1);
}

static void allocate(ucontext_t *context)
{
    (void)context;
    void *volatile block = malloc(16384);
    free(block);
}

static void follow_frame_pointer(ucontext_t *context)
{
#ifdef __x86_64__
    // As careful as real ones were: it takes only what lies a little above the stack pointer.
    const greg_t *registers = context->uc_mcontext.gregs;
    if ((unsigned long)(registers[REG_RBP] - registers[REG_RSP]) < 100000)
        (void)*(volatile char *)registers[REG_RBP];
#else
    (void)context;
#endif
}

// It sleeps with the lock, so that a fork finds it held even on one processor.
static void hold_lock(ucontext_t *context)
{
    (void)context;
    pthread_mutex_lock(&lock);
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    pthread_mutex_unlock(&lock);
}

static void write_to_kept_descriptor(ucontext_t *context)
{
    (void)context;
    (void)!write(output_fd, "sample", 6);
}

static void signal_all_threads(ucontext_t *context)
{
    (void)context;
    char entries[4096] __attribute__((aligned(8)));
    int tasks = open("/proc/self/task", O_RDONLY);
    ssize_t size = getdents64(tasks, entries, sizeof entries);
    for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen)
        tgkill(getpid(), atoi(((struct dirent64 *)(entries + at))->d_name), SIGURG);
    close(tasks);
}

static void change_rounding(ucontext_t *context)
{
#ifdef __x86_64__
    context->uc_mcontext.fpregs->mxcsr |= 0x6000; // towards zero
#else
    (void)context;
#endif
}

static void *idle(void *unused)
{
    for (;;)
        pause();
    return unused;
}

static void start_helper_thread(void)
{
    pthread_create(&(pthread_t){0}, NULL, idle, NULL);
}

static void start_helper_process(void)
{
    if (fork() == 0)
        _exit(0);
}

static void ignore_sigpipe(void)
{
    signal(SIGPIPE, SIG_IGN);
}

static void drop_sa_onstack(void)
{
    struct sigaction action;
    sigaction(SIGSEGV, NULL, &action);
    action.sa_flags &= ~SA_ONSTACK;
    sigaction(SIGSEGV, &action, NULL);
}

// The signal stays blocked, or the sound profiler's timer would now and then kill the control too.
static void restore_default_action(void)
{
    sigset_t sigprof;
    sigemptyset(&sigprof);
    sigaddset(&sigprof, SIGPROF);
    sigprocmask(SIG_BLOCK, &sigprof, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    signal(SIGPROF, SIG_DFL);
}

static const struct Mistake {
    const char *name;
    void (*in_handler)(ucontext_t *context);
    void (*at_start)(void);
    void (*at_stop)(void);
} mistakes[] = {
    {"clobber-errno", .in_handler = clobber_errno},
    {"allocate", .in_handler = allocate},
    {"follow-frame-pointer", .in_handler = follow_frame_pointer},
    {"hold-lock", .in_handler = hold_lock},
    {"keep-descriptor", .in_handler = write_to_kept_descriptor},
    {"signal-all-threads", .in_handler = signal_all_threads},
    {"change-rounding", .in_handler = change_rounding},
    {"helper-thread", .at_start = start_helper_thread},
    {"helper-process", .at_start = start_helper_process},
    {"ignore-sigpipe", .at_start = ignore_sigpipe},
    {"drop-sa-onstack", .at_start = drop_sa_onstack},
    {"restore-default-action", .at_stop = restore_default_action},
    {.name = "descriptor-a-thread"},
    {.name = "leave-timer-running"},
    {.name = "refuse-timer"},
};

static void on_signal(int number, siginfo_t *info, void *context)
{
    if (info->si_code == SI_TIMER)
        sound_profiler.sa_sigaction(number, info, context);
    if (number == SIGPROF && mistake->in_handler)
        mistake->in_handler(context);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*start_routine)(void *),
                   void *arg)
{
    __typeof__(pthread_create) *real = dlsym(RTLD_NEXT, "pthread_create");
    if (strcmp(mistake->name, "descriptor-a-thread") == 0)
        dup(output_fd);
    return real(thread, attr, start_routine, arg);
}

int setitimer(__itimer_which_t which, const struct itimerval *new, struct itimerval *old)
{
    if (has_started && strcmp(mistake->name, "refuse-timer") == 0) {
        errno = EBUSY;
        return -1;
    }
    return (int)syscall(SYS_setitimer, which, new, old);
}

// Keeps the sound profiler from blocking the signal around fork, which would protect this one too.
int pthread_sigmask(int how, const sigset_t *newmask, sigset_t *oldmask)
{
    sigset_t others = newmask ? *newmask : (sigset_t){0};
    sigdelset(&others, SIGPROF);
    return sigprocmask(how, newmask ? &others : NULL, oldmask) == 0 ? 0 : errno;
}

__attribute__((constructor)) static void start(void)
{
    const char *name = getenv("MISTAKE");
    for (mistake = mistakes; !name || strcmp(mistake->name, name) != 0; mistake++)
        if (mistake == &mistakes[sizeof mistakes / sizeof *mistakes - 1])
            abort();
    output_fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
    sigaction(SIGURG, &action, NULL);
    action.sa_flags |= SA_RESTART;
    sigaction(SIGPROF, &action, &sound_profiler);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    has_started = true;
    if (mistake->at_start)
        mistake->at_start();
}

__attribute__((destructor)) static void stop(void)
{
    if (mistake->at_stop)
        mistake->at_stop();
    pthread_mutex_lock(&lock);
    pthread_mutex_unlock(&lock);
}
