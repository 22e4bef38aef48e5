#include "bpf/process/processes.h"
#include "bpf/sampling/bpf_program.h"
#include "bpf/tests/testing.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

static void parses_a_line_of_maps(void **state)
{
    (void)state;
    char line[] = "7f00-9f00 r-xp 00002000 fe:01 42     /a dir/lib x.so (deleted)\n";
    Region region;
    assert_true(procfs_parse_region(line, &region));
    assert_true(region.start == 0x7f00 && region.end == 0x9f00 && region.offset == 0x2000);
    assert_true(region.file.device == makedev(0xfe, 1) && region.file.inode == 42);
    assert_true(region.is_executable);
    assert_string_equal(region.path, "/a dir/lib x.so (deleted)");
    assert_false(procfs_parse_region((char[]){"7f00-9f00 r-xp"}, &region));
}

static void map_file(AddressSpace *space, uint64_t start, uint64_t end, const char *path)
{
    address_space_map(space, &(Region){start, end, .file.inode = 1, .path = path}, NULL);
}

static void a_new_mapping_replaces_what_it_overlaps(void **state)
{
    (void)state;
    g_autoptr(AddressSpace) space = address_space_new();
    map_file(space, 0x1000, 0x5000, "a");
    map_file(space, 0x6000, 0x8000, "b");
    g_autoptr(AddressSpace) before = address_space_copy(space);
    map_file(space, 0x2000, 0x3000, "c (deleted)");
    map_file(space, 0x4000, 0x7000, "d");
    static const struct {
        const char *name;
        uint64_t address, offset;
    } rows[] = {{"a", 0x1fff, 0},
                {"c", 0x2000, 0},
                {"a", 0x3000, 0x2000},
                {"d", 0x5800, 0},
                {"b", 0x7000, 0x1000}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Mapping *mapping = address_space_find(space, rows[i].address);
        assert_string_equal(mapping->path, rows[i].name);
        assert_row(&rows[i], mapping->offset == rows[i].offset);
    }
    assert_null(address_space_find(space, 0xfff));
    assert_null(address_space_find(space, 0x8000));
    assert_string_equal(address_space_find(before, 0x2000)->path, "a");
}

// A copy of this program that no path leads to.
static int copy_of_self(Region *region)
{
    g_autofree char *content = NULL;
    gsize size;
    struct stat status;
    int fd = memfd_create("copy", 0);
    assert_true(g_file_get_contents("/proc/self/exe", &content, &size, NULL));
    assert_int_equal(write(fd, content, size), size);
    assert_int_equal(fstat(fd, &status), 0);
    *region = (Region){.file = {status.st_dev, status.st_ino, 0}, .path = "/proc/self/exe"};
    return fd;
}

static void use(ElfCache *cache, const Region *region, CounterSet *counters)
{
    CachedFile *file = elf_cache_open(cache, getpid(), getpid(), region, counters);
    if (file)
        assert_non_null(cached_file_parse(file, true, counters));
    cached_file_unref(file);
    elf_cache_trim(cache);
}

static void the_cache_drops_the_least_recently_used(void **state)
{
    (void)state;
    Region regions[3];
    int fds[] = {copy_of_self(&regions[0]), copy_of_self(&regions[1]), copy_of_self(&regions[2])};
    ElfCache *cache = elf_cache_new(2);
    CounterSet counters = {0};
    for (const char *order = "010201"; *order; order++)
        use(cache, &regions[*order - '0'], &counters);
    assert_int_equal(counters.value[COUNTER_ELF_CACHE_HIT], 2);
    assert_int_equal(counters.value[COUNTER_ELF_CACHE_MISS], 4);

    assert_int_equal(write(fds[1], "changed in place", 16), 16);
    use(cache, &regions[1], &counters);
    assert_int_equal(counters.value[COUNTER_ELF_CACHE_MISS], 5);

    for (size_t i = 0; i < G_N_ELEMENTS(fds); i++)
        close(fds[i]);
    use(cache, &regions[2], &counters); // its path leads to an ELF file, but to another
    assert_int_equal(counters.value[COUNTER_ELF_CACHE_MISS], 5);
    assert_int_equal(
        counters.value[COUNTER_PROC_ERROR_GONE] + counters.value[COUNTER_PROC_ERROR_PERMISSION], 1);
    elf_cache_free(cache);
}

static void a_reused_pid_is_a_new_process(void **state)
{
    (void)state;
    enum {
        CHILD = PID_LIMIT - 1,
        STRANGER = PID_LIMIT - 2
    };
    Processes *processes = processes_new(NULL);
    processes_attach(processes, getpid());
    processes_note_fork(processes, getpid(), CHILD);
    Process *first = processes_find(processes, CHILD);
    assert_non_null(address_space_find(first->space, (uintptr_t)copy_of_self));
    counter_set_add(&first->counters, COUNTER_SAMPLES_TAKEN, 1);

    processes_note_fork(processes, getpid(), CHILD);
    assert_ptr_not_equal(processes_find(processes, CHILD), first);
    processes_note_fork(processes, STRANGER, CHILD);
    assert_null(processes_find(processes, CHILD));
    g_autoptr(Counters) counters = processes_counters(processes, 0);
    assert_int_equal(counters->processes->len, 2); // the second had no sample
    processes_free(processes);
}

static void knows_which_kernels_are_too_old(void **state)
{
    (void)state;
    assert_false(bpf_program_runs_on("4.19.0-27-amd64"));
    assert_false(bpf_program_runs_on("5.4.0"));
    assert_false(bpf_program_runs_on("5.16.20"));
    assert_true(bpf_program_runs_on("5.17.0-rc1"));
    assert_true(bpf_program_runs_on("6.1.0-18-cloud-arm64"));
    assert_true(bpf_program_runs_on("10.0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_a_line_of_maps),
        cmocka_unit_test(a_new_mapping_replaces_what_it_overlaps),
        cmocka_unit_test(the_cache_drops_the_least_recently_used),
        cmocka_unit_test(a_reused_pid_is_a_new_process),
        cmocka_unit_test(knows_which_kernels_are_too_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
