// The time is spent in kernel code outside the kernel's own image, as in a module: in two BPF
// programs that only this process holds and runs. /proc/kallsyms lists such code last, and not by
// address. A search that takes the list for sorted is sure to misname one of the two.
#include <flametest/workload.h>

#include <linux/bpf.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    DIVISIONS =
        2000, // several microseconds, against which the kernel's loop around them is nothing
    MAX_LOADS = 400,
    PAUSE_US = 5000,
};

typedef struct {
    int fd;
    uint64_t address;
} Program;

static const char *const names[] = {"even_divider", "odd_divider"};
static Program programs[2];

static uint64_t address_of(int fd)
{
    uint64_t address = 0;
    struct bpf_prog_info info = {.nr_jited_ksyms = 1, .jited_ksyms = (uintptr_t)&address};
    union bpf_attr request = {.info = {fd, sizeof info, (uintptr_t)&info}};
    FT_CHECK(syscall(SYS_bpf, BPF_OBJ_GET_INFO_BY_FD, &request, sizeof request.info) == 0);
    if (address == 0)
        ft_skip("the kernel does not compile BPF programs, or hides their addresses");
    return address;
}

static Program load(const char *name)
{
    static struct bpf_insn code[1 + DIVISIONS + 1];
    code[0] = (struct bpf_insn){.code = BPF_ALU64 | BPF_MOV | BPF_K, .imm = -1};
    for (int i = 1; i <= DIVISIONS; i++)
        code[i] = (struct bpf_insn){.code = BPF_ALU64 | BPF_DIV | BPF_K, .imm = 3};
    code[1 + DIVISIONS] = (struct bpf_insn){.code = BPF_JMP | BPF_EXIT};
    static union bpf_attr request;
    request.prog_type = BPF_PROG_TYPE_SOCKET_FILTER;
    request.insn_cnt = sizeof code / sizeof *code;
    request.insns = (uintptr_t)code;
    request.license = (uintptr_t) "";
    snprintf(request.prog_name, sizeof request.prog_name, "%s", name);
    int fd;
    do // a signal stops the verifier
        fd = syscall(SYS_bpf, BPF_PROG_LOAD, &request, sizeof request);
    while (fd < 0 && errno == EAGAIN);
    if (fd < 0)
        ft_skip("it needs the right to load a BPF program: %s", strerror(errno));
    return (Program){fd, address_of(fd)};
}

// The list is in the order of loading. The kernel frees a closed program's memory a little later,
// and the next one then takes that lower address.
static void load_out_of_order(void)
{
    programs[0] = load(names[0]);
    for (int i = 1; i < MAX_LOADS; i++) {
        Program *newer = &programs[i % 2], *older = &programs[1 - i % 2];
        *newer = load(names[i % 2]);
        if (newer->address < older->address)
            return;
        close(older->fd);
        usleep(PAUSE_US);
        ft_progress();
    }
    ft_skip("this kernel gives each BPF program a higher address than the last");
}

static bool is_listed(const Program *program)
{
    FILE *list = fopen("/proc/kallsyms", "re");
    char line[1024], address[32];
    int length = snprintf(address, sizeof address, "%llx ", (unsigned long long)program->address);
    bool found = false;
    while (list && !found && fgets(line, sizeof line, list))
        found = strncmp(line, address, length) == 0;
    if (list)
        fclose(list);
    return found;
}

static FT_FRAME void run_program(const Program *program, unsigned long rounds)
{
    static char packet[64];
    static union bpf_attr request;
    memset(&request, 0, sizeof request);
    request.test.prog_fd = program->fd;
    request.test.data_in = (uintptr_t)packet;
    request.test.data_size_in = sizeof packet;
    // A signal ends a run early. Short ones keep the work in proportion to the rounds.
    request.test.repeat = 100;
    while (rounds--)
        FT_CHECK(syscall(SYS_bpf, BPF_PROG_TEST_RUN, &request, sizeof request) == 0 ||
                 errno == EINTR);
}

// A walk by frame pointers skips the direct caller of libc, and finds these two.
static FT_FRAME void even_phase(void)
{
    FT_PHASE ("even", rounds)
        run_program(&programs[0], rounds);
}

static FT_FRAME void odd_phase(void)
{
    FT_PHASE ("odd", rounds)
        run_program(&programs[1], rounds);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    load_out_of_order();
    if (!is_listed(&programs[0]))
        ft_skip("/proc/kallsyms does not list BPF programs here");
    ft_gate();
    even_phase();
    odd_phase();
    ft_finish();
}
