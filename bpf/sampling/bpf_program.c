#include "bpf/sampling/bpf_program.h"

#include "bpf/sampling/bpf_loader.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#define OLDEST_KERNEL "5.17" // for bpf_loop
#define KERNEL_TYPES_PATH "/sys/kernel/btf/vmlinux"
#define OTHER_BACKEND "use --backend perf-event, which needs no BPF"

// Hidden, or arm64 reaches both labels through one slot of the GOT and the object seems empty.
__attribute__((visibility("hidden"))) extern const char sampler_object[], sampler_object_end[];
__asm__(".pushsection .rodata\n"
        ".balign 8\n"
        "sampler_object: .incbin \"sampler.bpf.o\"\n"
        "sampler_object_end:\n"
        ".popsection");

bool bpf_program_runs_on(const char *release)
{
    return strverscmp(release, OLDEST_KERNEL) >= 0;
}

static bool has_capability(unsigned capability)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    syscall(SYS_capget, &header, sets);
    return (sets[CAP_TO_INDEX(capability)].effective & CAP_TO_MASK(capability)) ||
           (sets[0].effective & CAP_TO_MASK(CAP_SYS_ADMIN));
}

static bool check_machine(GError **error)
{
    struct utsname system;
    if (uname(&system) == 0 && !bpf_program_runs_on(system.release))
        return error_input(error,
                           "the BPF backend needs Linux " OLDEST_KERNEL
                           " or later, and this is %s: " OTHER_BACKEND,
                           system.release);
    bool has_bpf = has_capability(CAP_BPF), has_perfmon = has_capability(CAP_PERFMON);
    if (!has_bpf || !has_perfmon)
        return error_input(error, "the BPF backend lacks %s%s%s: run it as root, or " OTHER_BACKEND,
                           has_bpf ? "" : "CAP_BPF", has_bpf || has_perfmon ? "" : " and ",
                           has_perfmon ? "" : "CAP_PERFMON");
    if (access(KERNEL_TYPES_PATH, R_OK) != 0)
        return error_input(error, "the BPF backend needs " KERNEL_TYPES_PATH
                                  " (CONFIG_DEBUG_INFO_BTF): " OTHER_BACKEND);
    return true;
}

static GHashTable *load_object(size_t ring_size)
{
    struct bpf_object *object =
        bpf_object__open_mem(sampler_object, sampler_object_end - sampler_object, NULL);
    if (!object)
        return NULL;
    bpf_map__set_max_entries(bpf_object__find_map_by_name(object, "records"), ring_size);
    GHashTable *loaded = bpf_loader_load(object);
    int cause = errno;
    bpf_object__close(object);
    errno = cause;
    return loaded;
}

// On false, errno says why.
static bool load(BpfProgram *program, size_t ring_size, int cgroup_fd)
{
    GHashTable *loaded = program->loaded = load_object(ring_size);
    struct stat pid_namespace;
    if (!loaded || stat("/proc/self/ns/pid", &pid_namespace) != 0)
        return false;
    void *shared = mmap(NULL, sizeof *program->shared, PROT_READ | PROT_WRITE, MAP_SHARED,
                        bpf_loader_fd(loaded, "state"), 0);
    if (shared == MAP_FAILED)
        return false;
    program->shared = shared;
    program->shared->pid_namespace = pid_namespace.st_ino;
    program->shared->follows_cgroup = cgroup_fd >= 0;
    program->take_sample_fd = bpf_loader_fd(loaded, "take_sample");
    program->records_fd = bpf_loader_fd(loaded, "records");
    program->gaps_fd = bpf_loader_fd(loaded, "gaps");
    program->missed_fd = bpf_loader_fd(loaded, "missed");
    program->interpreters_fd = bpf_loader_fd(loaded, "interpreters");
    program->sent_code_fd = bpf_loader_fd(loaded, "sent_code");
    if (cgroup_fd >= 0 &&
        bpf_map_update_elem(bpf_loader_fd(loaded, "cgroup"), &(int){0}, &cgroup_fd, BPF_ANY) != 0)
        return false;
    program->fork_hook_fd =
        bpf_raw_tracepoint_open("sched_process_fork", bpf_loader_fd(loaded, "follow_children"));
    if (program->fork_hook_fd < 0)
        return false;
    program->spare_hook_fd =
        bpf_raw_tracepoint_open("sched_process_fork", bpf_loader_fd(loaded, "spare_probe"));
    return program->spare_hook_fd >= 0;
}

BpfProgram *bpf_program_load(size_t ring_size, int cgroup_fd, GError **error)
{
    if (!check_machine(error))
        return NULL;
    BpfProgram *program = g_new(BpfProgram, 1);
    *program = (BpfProgram){.fork_hook_fd = -1, .spare_hook_fd = -1};
    if (load(program, ring_size, cgroup_fd))
        return program;
    error_input(error, "cannot load the BPF program (%s; %s): " OTHER_BACKEND, g_strerror(errno),
                errno == EPERM ? "a container or a user namespace may forbid BPF"
                               : "FLAMETEST_BPF_LOG=1 shows why");
    bpf_program_free(program);
    return NULL;
}

void bpf_program_free(BpfProgram *program)
{
    if (!program)
        return;
    if (program->spare_hook_fd >= 0)
        close(program->spare_hook_fd);
    if (program->fork_hook_fd >= 0)
        close(program->fork_hook_fd);
    if (program->shared)
        munmap(program->shared, sizeof *program->shared);
    g_clear_pointer(&program->loaded, g_hash_table_unref);
    g_free(program);
}

void bpf_program_follow(BpfProgram *program, pid_t pid)
{
    __atomic_fetch_or(&program->shared->followed[pid % PID_LIMIT / 64], UINT64_C(1) << pid % 64,
                      __ATOMIC_SEQ_CST);
}

const char *bpf_program_name_kernel_address(void *context, uint64_t address)
{
    BpfProgram *program = context;
    LIBBPF_OPTS(bpf_test_run_opts, run, .ctx_in = &address, .ctx_size_in = sizeof address);
    int fd = bpf_loader_fd(program->loaded, "name_kernel_address");
    char *name = program->shared->kernel_name;
    *name = '\0';
    if (bpf_prog_test_run_opts(fd, &run) != 0 || !*name || g_str_has_prefix(name, "0x"))
        return NULL;
    *strchrnul(name, ' ') = '\0'; // "name [module]"
    return name;
}
