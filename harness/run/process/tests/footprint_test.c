#include "harness/run/process/footprint.h"

#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static void swapped_memory_is_still_held(void **state)
{
    (void)state;
    Footprint footprint = footprint_parse_status(
        "Name:\tp\nVmHWM:\t 900 kB\nVmRSS:\t 500 kB\nRssAnon:\t 100 kB\nVmSwap:\t 20 kB\n");
    assert_int_equal(footprint.peak_resident_bytes, 900 << 10);
    assert_int_equal(footprint.resident_bytes, 500 << 10);
    assert_int_equal(footprint.anonymous_bytes, 120 << 10);
}

static void what_a_process_takes_shows(void **state)
{
    (void)state;
    enum {
        SIZE = 16 << 20
    };
    Footprint before = footprint_read(getpid());
    int fd = dup(STDERR_FILENO);
    void *memory = mmap(NULL, SIZE, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    Footprint after = footprint_read(getpid());
    munmap(memory, SIZE);
    close(fd);
    assert_int_equal(after.descriptors - before.descriptors, 1);
    assert_true(after.anonymous_bytes - before.anonymous_bytes > 0.5 * SIZE);
    assert_true(footprint_cpu_seconds(getpid()) > 0);
}

static void a_child_is_listed_until_it_is_reaped(void **state)
{
    (void)state;
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(pid_t));
    footprint_list_children(getpid(), children);
    waitpid(child, NULL, 0);
    footprint_list_children(getpid(), children);
    assert_int_equal(children->len, 1);
    assert_int_equal(g_array_index(children, pid_t, 0), child);
    assert_true(footprint_read(child).resident_bytes == 0 && footprint_cpu_seconds(child) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swapped_memory_is_still_held),
        cmocka_unit_test(what_a_process_takes_shows),
        cmocka_unit_test(a_child_is_listed_until_it_is_reaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
