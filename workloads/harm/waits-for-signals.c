// The program blocks its signals in all its threads and fetches them with signalfd and
// sigtimedwait, as servers do. That works only while no thread accepts them. If the profiler has a
// thread that does, or unblocks them in a new one, the kernel delivers them there, and most then
// kill.
#include <flametest/workload.h>

#include <pthread.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    QUEUED_VALUES = 8
};

static const int standard[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGCHLD, SIGWINCH};

FT_SPINNER(spin_before_blocking)
FT_SPINNER(spin_with_signals_pending)

static void spin_for_some_samples(void)
{
    FT_PHASE_SHARE ("pending", 0.1, rounds)
        spin_with_signals_pending(rounds);
}

static void send_and_read_standard_signals(const sigset_t *signals)
{
    int fd = signalfd(-1, signals, SFD_NONBLOCK | SFD_CLOEXEC);
    FT_CHECK(fd >= 0);
    for (size_t i = 0; i < sizeof standard / sizeof *standard; i++)
        FT_CHECK(kill(getpid(), standard[i]) == 0);
    spin_for_some_samples();
    sigset_t arrived;
    sigemptyset(&arrived);
    for (struct signalfd_siginfo info; read(fd, &info, sizeof info) == sizeof info;)
        sigaddset(&arrived, (int)info.ssi_signo);
    for (size_t i = 0; i < sizeof standard / sizeof *standard; i++)
        ft_fact("signals_lost", !sigismember(&arrived, standard[i]));
    close(fd);
}

static void queue_and_fetch_values(const sigset_t *signals)
{
    for (int value = 0; value < QUEUED_VALUES; value++)
        if (sigqueue(getpid(), SIGRTMIN, (union sigval){.sival_int = value}) != 0)
            ft_skip("this user may queue no more signals");
    spin_for_some_samples();
    int in_order = 0, others = 0;
    for (siginfo_t info; sigtimedwait(signals, &info, &(struct timespec){0}) > 0;) {
        if (info.si_code == SI_QUEUE && info.si_value.sival_int == in_order)
            in_order++;
        else
            others++;
    }
    ft_fact("queue_altered", others + QUEUED_VALUES - in_order);
}

static sigset_t standard_signals, real_time_signal;

static void *signal_thread(void *unused)
{
    send_and_read_standard_signals(&standard_signals);
    queue_and_fetch_values(&real_time_signal);
    return unused;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    for (size_t i = 0; i < sizeof standard / sizeof *standard; i++)
        sigaddset(&standard_signals, standard[i]);
    sigaddset(&real_time_signal, SIGRTMIN);
    ft_gate();
    FT_PHASE ("ordinary", rounds)
        spin_before_blocking(rounds);

    sigset_t old_mask;
    FT_CHECK((errno = pthread_sigmask(SIG_BLOCK, &standard_signals, &old_mask)) == 0);
    FT_CHECK((errno = pthread_sigmask(SIG_BLOCK, &real_time_signal, NULL)) == 0);
    ft_thread_run(signal_thread, NULL);
    FT_CHECK((errno = pthread_sigmask(SIG_SETMASK, &old_mask, NULL)) == 0);
    ft_finish();
}
