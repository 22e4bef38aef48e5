// A return probe, such as a tracer sets, is on one function of this process alone. While that
// function runs, its return address on the stack is that of the kernel's trampoline. A walk stops
// there, or goes on by the frame pointer and skips calls_probed.
#include "../mappings/own_image.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>

FT_SPINNER(spin_under_probe)

static void *volatile return_address_seen;

static FT_FRAME void probed_function(unsigned long rounds)
{
    return_address_seen = __builtin_return_address(0);
    spin_under_probe(rounds);
}

static FT_FRAME void calls_probed(unsigned long rounds)
{
    probed_function(rounds);
}

static void set_return_probe(const void *function)
{
    enum {
        ON_RETURN = 1
    };
    struct perf_event_attr probe = {
        .size = sizeof probe,
        .config = ON_RETURN,
        .uprobe_path = (uintptr_t)ft_program(),
        .probe_offset = own_file_offset(function),
    };
    FILE *type = fopen("/sys/bus/event_source/devices/uprobe/type", "re");
    if (!type || fscanf(type, "%u", &probe.type) != 1)
        ft_skip("this kernel has no uprobes");
    fclose(type);
    if (syscall(SYS_perf_event_open, &probe, 0, -1, -1, PERF_FLAG_FD_CLOEXEC) < 0)
        ft_skip("it needs the right to set a uprobe: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    set_return_probe(probed_function);
    calls_probed(0);
    FT_PROVE(mapping_of(return_address_seen).inode == 0, "the return address was not replaced");
    ft_gate();
    FT_PHASE ("probed", rounds)
        calls_probed(rounds);
    ft_finish();
}
