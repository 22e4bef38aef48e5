// Ending a case early, from any of its threads or processes.
#include "ending.h"

#include "scratch.h"
#include "state.h"
#include "truth.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void ft_end_if_over(void)
{
    static atomic_flag ending = ATOMIC_FLAG_INIT;
    if (ft_shared->status == FT_OK)
        return;
    if (ft_in_main_process()) {
        while (atomic_flag_test_and_set(&ending))
            poll(NULL, 0, -1); // another thread is writing the truth, and will end us all
        ft_truth_write();
        ft_scratch_remove();
        ft_truth_summarise();
    }
    // Not exit: after harm, an exit handler may wait for a lock that nobody will release.
    _exit(ft_shared->status);
}

static _Noreturn void end_case(FtStatus status, const char *format, va_list arguments)
{
    if (!ft_shared) {
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
        _exit(status);
    }
    char reason[sizeof ft_shared->reason];
    vsnprintf(reason, sizeof reason, format, arguments);
    ft_lock();
    if (ft_shared->status == FT_OK) {
        memcpy(ft_shared->reason, reason, sizeof reason);
        ft_shared->status = status;
    }
    ft_unlock();
    ft_end_if_over();
    abort();
}

#define DEFINE_ENDING(function, status)                                                            \
    void function(const char *format, ...)                                                         \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        end_case(status, format, arguments);                                                       \
    }

DEFINE_ENDING(ft_skip, FT_SKIP)
DEFINE_ENDING(ft_harmed, FT_HARMED)
DEFINE_ENDING(ft_broken, FT_BROKEN)
