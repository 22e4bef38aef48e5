// A user's case that uses every name in the workload.h of 0.1.0, and every directive.
// build: -DFROM_DIRECTIVE=7
// part plugin.so:
// then: $OBJCOPY --strip-debug "$out+plugin.so"
// needs: sh dash
#include <flametest/workload.h>

#ifdef PART_LIBRARY
FT_FRAME void plugin_warm_up(unsigned long rounds)
{
    FT_SPIN(rounds);
}

FT_FRAME void plugin_spin(unsigned long rounds)
{
    FT_SPIN(rounds);
}
#else
#include <stdlib.h>
#include <unistd.h>

FT_SPINNER(spin_in_thread)
FT_SPINNER(spin_in_child)

static FT_FRAME void work_in_thread(void *share)
{
    FT_PHASE_SHARE ("threads", *(double *)share, rounds)
        spin_in_thread(rounds);
}

static void *count_threads(void *unused)
{
    ft_fact("threads", ft_thread_count());
    return unused;
}

static FT_FRAME void work_in_plugin(void)
{
    const char *copy = ft_copy(ft_part("plugin.so"), ft_scratch("copy-%d.so", FROM_DIRECTIVE));
    void *plugin = ft_dlopen(copy);
    FT_PROVE(ft_is_mapped("copy-7.so"), "%s is not mapped", copy);
    ft_warm_up("plugin", ft_dlsym(plugin, "plugin_warm_up"));
    void (*spin)(unsigned long) = ft_dlsym(plugin, "plugin_spin");
    uint64_t start_ns = ft_cpu_ns();
    while (ft_cpu_ns() - start_ns < ft_phase_budget_ns()) {
        spin(5000);
        ft_progress();
    }
    ft_phase_add("plugin", ft_cpu_ns() - start_ns);
}

static FT_FRAME _Noreturn void work_in_child(void)
{
    ft_no_warm_up();
    FT_PHASE ("child", rounds)
        spin_in_child(rounds);
    ft_finish();
}

static void end_as_asked(const char *how)
{
    if (strcmp(how, "skip") == 0)
        ft_skip("asked to %s", how);
    if (strcmp(how, "harmed") == 0)
        ft_harmed("asked to be %s", how);
    ft_broken("asked to be %s", how);
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    if (getenv("END_AS"))
        end_as_asked(getenv("END_AS"));
    if (ft_is("first-image"))
        ft_exec_with(ft_program(), "second-image", environ);
    if (ft_is("second-image"))
        exit(0);
    FT_CHECK(!ft_leader_is_zombie());
    ft_remove_at_end(ft_copy(ft_program(), ft_scratch("spare")));
    ft_gate();

    pid_t brief = ft_fork_with("brief", fork);
    if (brief == 0)
        ft_exec(ft_program(), "first-image");
    ft_reap(brief);
    if (ft_fork("child") == 0)
        work_in_child();
    if (getenv("HELPER_PID"))
        ft_process_add("helper", (pid_t)strtol(getenv("HELPER_PID"), NULL, 10));

    ft_thread_run(count_threads, NULL);
    static double half = 0.5;
    ft_thread(work_in_thread, &half);
    ft_thread(work_in_thread, &half);
    ft_wait();
    work_in_plugin();
    ft_fact("hz", ft_hz());
    ft_fact("drawn", (int64_t)ft_random(0, 1e6));
    ft_finish();
}
#endif
