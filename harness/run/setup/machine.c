#include "harness/run/setup/machine.h"

#include <math.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>

unsigned machine_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed)
                                                               : g_get_num_processors();
}

static char *find_in_cpuinfo(const char *pattern)
{
    g_autofree char *text = NULL;
    g_autoptr(GRegex) line = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) ||
        !g_regex_match(line, text, 0, &match))
        return NULL;
    return g_match_info_fetch(match, 1);
}

char *machine_processor_features(void)
{
    return find_in_cpuinfo("^(?:flags|Features)\\s*: (.+)$");
}

bool machine_is_in_pid_namespace(void)
{
    const ino_t initial_namespace = 0xeffffffc; // the kernel's PROC_PID_INIT_INO
    struct stat status;
    return stat("/proc/self/ns/pid", &status) == 0 && status.st_ino != initial_namespace;
}

void machine_describe(RunResult *run)
{
    struct utsname system;
    uname(&system);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    run->flametest_version = g_strdup(FLAMETEST_VERSION);
    run->started = g_date_time_format(now, "%FT%TZ");
    run->kernel = g_strdup(system.release);
    run->architecture = g_strdup(system.machine);
    run->processor = find_in_cpuinfo("^model name\\s*: (.+)$");
    run->cores = machine_cores();
    // The workloads' default build is made with the same compiler as this file.
#ifdef __clang__
    run->compiler = g_strdup(__VERSION__);
#else
    run->compiler = g_strdup("gcc " __VERSION__);
#endif
}

// On a busy machine, a task's share of the ticks is only roughly its share of the time.
static const double tolerance_of_ticks = 0.2;

unsigned machine_tick_near(double hz)
{
    struct timespec tick;
    clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
    double tick_hz = round(1e9 / (double)tick.tv_nsec);
    return fabs(hz / tick_hz - 1) <= tolerance_of_ticks ? (unsigned)tick_hz : 0;
}
