#include "harness/run/setup/allowances.h"

#include "harness/run/process/cgroup.h"

#include <errno.h>
#include <linux/bpf.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static char *refusal(int number, const char *remedy)
{
    return g_strdup_printf("%s. %s", g_strerror(number), remedy);
}

// Closes what a system call opened, or explains why it did not.
static char *problem_opening(long fd, const char *remedy)
{
    if (fd < 0)
        return refusal(errno, remedy);
    close((int)fd);
    return NULL;
}

static char *bpf_problem(void)
{
    const struct bpf_insn return_zero[] = {{.code = BPF_ALU64 | BPF_MOV | BPF_K},
                                           {.code = BPF_JMP | BPF_EXIT}};
    // Static, because the kernel wants the rest of the union to be zero.
    static union bpf_attr program;
    program.prog_type = BPF_PROG_TYPE_PERF_EVENT;
    program.insns = (uintptr_t)return_zero;
    program.insn_cnt = G_N_ELEMENTS(return_zero);
    program.license = (uintptr_t) "GPL";
    return problem_opening(syscall(SYS_bpf, BPF_PROG_LOAD, &program, sizeof program),
                           "Run as root, or with CAP_BPF and CAP_PERFMON; a container must also "
                           "allow the bpf system call.");
}

static char *btf_problem(void)
{
    return access("/sys/kernel/btf/vmlinux", R_OK) == 0
               ? NULL
               : refusal(errno, "Use a kernel built with CONFIG_DEBUG_INFO_BTF.");
}

static char *perf_event_problem(pid_t pid, int cpu, bool kernel_too, int paranoid_level)
{
    struct perf_event_attr event = {
        .size = sizeof event,
        .type = PERF_TYPE_SOFTWARE,
        .config = PERF_COUNT_SW_CPU_CLOCK,
        .disabled = 1,
        .exclude_kernel = !kernel_too,
    };
    g_autofree char *remedy =
        g_strdup_printf("Run as root, or `sysctl kernel.perf_event_paranoid=%d`.", paranoid_level);
    return problem_opening(syscall(SYS_perf_event_open, &event, pid, cpu, -1, 0), remedy);
}

static char *user_time_problem(void)
{
    return perf_event_problem(0, -1, false, 2);
}

static char *kernel_time_problem(void)
{
    return perf_event_problem(0, -1, true, 1);
}

// The event is never enabled, so it samples nobody.
static char *whole_cpu_problem(void)
{
    return perf_event_problem(-1, sched_getcpu(), true, 0);
}

// As the cases do it: directly if we may, else inside a new user namespace.
static char *namespace_problem(int kind)
{
    pid_t child = fork();
    if (child == 0)
        _exit(unshare(kind) == 0 || unshare(kind | CLONE_NEWUSER) == 0 ? 0 : errno);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return refusal(errno, "The test itself failed.");
    return status == 0 ? NULL
                       : refusal(WIFEXITED(status) ? WEXITSTATUS(status) : EPERM,
                                 "Run as root, or allow unprivileged user namespaces; until then "
                                 "the cases that need one are skipped.");
}

static char *mount_namespace_problem(void)
{
    return namespace_problem(CLONE_NEWNS);
}

static char *pid_namespace_problem(void)
{
    return namespace_problem(CLONE_NEWPID);
}

static char *cgroup_problem(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *cgroup = cgroup_create(&error);
    if (!cgroup)
        return g_strdup(error->message);
    cgroup_remove(cgroup);
    return NULL;
}

const Allowance allowances[] = {
    {"BPF programs", bpf_problem},
    {"kernel BTF", btf_problem},
    {"perf events: user time", user_time_problem},
    {"perf events: kernel time", kernel_time_problem},
    {"perf events: whole CPUs", whole_cpu_problem},
    {"mount namespaces", mount_namespace_problem},
    {"pid namespaces", pid_namespace_problem},
    {"a cgroup of our own", cgroup_problem},
    {0},
};

char *allowances_paranoid_level(void)
{
    char *text = NULL;
    g_file_get_contents("/proc/sys/kernel/perf_event_paranoid", &text, NULL, NULL);
    return text ? g_strchomp(text) : NULL;
}
