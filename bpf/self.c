#include "bpf/self.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    READER_NICENESS = -15
};

// Someone truncated an ELF file that we have mapped. Zeros in its place name and unwind nothing.
static void replace_lost_page(int number, siginfo_t *fault, void *context)
{
    (void)context;
    char *page = (char *)fault->si_addr - (uintptr_t)fault->si_addr % getpagesize();
    if (fault->si_code != BUS_ADRERR ||
        mmap(page, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void self_prepare(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    sigaction(SIGBUS,
              &(struct sigaction){.sa_sigaction = replace_lost_page, .sa_flags = SA_SIGINFO}, NULL);
    signal(SIGPIPE, SIG_IGN);
}

int self_catch_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGUSR1);
    // A blocked signal arrives even if it is ignored, as this one is under nohup.
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

void self_raise_priority(void)
{
    if (getpriority(PRIO_PROCESS, gettid()) > READER_NICENESS)
        setpriority(PRIO_PROCESS, gettid(), READER_NICENESS);
}
