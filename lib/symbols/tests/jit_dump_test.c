#include "lib/files.h"
#include "lib/symbols/jit_dump.h"
#include "lib/symbols/tests/fixture.h"

#include <sys/mman.h>
#include <unistd.h>

#define KIND_AND_SIZE(kind, words) ((kind) | (uint64_t)(words)*8 << 32)

static const uint64_t header[] = {0x14a695444, 40, 0, 0, 0};
static const uint64_t load[] = {KIND_AND_SIZE(0, 9), 0, 0, 0x100, 0x100, 8, 1, 'f', 0xc3};
static const uint64_t line_table[] = {KIND_AND_SIZE(2, 4), 0, 0x100, 0};
static const uint64_t move[] = {KIND_AND_SIZE(1, 8), 0, 0, 0x200, 0x100, 0x200, 8, 1};

static const char *name_after(JitDump *dump, int fd, const void *more, size_t size,
                              uint64_t address)
{
    assert_true(files_write_all(fd, more, size));
    return code_names_find(jit_dump_read(dump), address, UINT64_MAX, NULL);
}

static void follows_its_file(void **state)
{
    (void)state;
    int fd = memfd_create("dump", 0);
    JitDump *dump = jit_dump_new(fd);
    expect_name("empty", name_after(dump, fd, "", 0, 0x100), NULL);
    expect_name("header", name_after(dump, fd, header, sizeof header, 0x100), NULL);
    expect_name("most of a record", name_after(dump, fd, load, sizeof load - 8, 0x100), NULL);
    expect_name("its rest", name_after(dump, fd, &load[8], 8, 0x107), "f");
    expect_name("past the end", name_after(dump, fd, line_table, sizeof line_table, 0x108), NULL);
    expect_name("moved", name_after(dump, fd, move, sizeof move, 0x200), "f");
    jit_dump_close(dump);
    expect_name("closed", code_names_find(jit_dump_read(dump), 0x200, UINT64_MAX, NULL), "f");
    jit_dump_free(dump);
}

static void counts_the_names_given_by_a_time(void **state)
{
    (void)state;
    static const uint64_t late[] = {KIND_AND_SIZE(0, 9), 5000, 0, 0x300, 0x300, 8, 2, 'g', 0xc3};
    for (uint64_t has_other_clock = 0; has_other_clock < 2; has_other_clock++) {
        int fd = memfd_create("dump", 0);
        JitDump *dump = jit_dump_new(fd);
        name_after(dump, fd, header, sizeof header - 8, 0);
        name_after(dump, fd, &has_other_clock, 8, 0);
        name_after(dump, fd, load, sizeof load, 0);
        name_after(dump, fd, line_table, sizeof line_table, 0);
        name_after(dump, fd, late, sizeof late, 0);
        assert_int_equal(jit_dump_count_until(dump, 4), has_other_clock ? 0 : 1);
        assert_int_equal(jit_dump_count_until(dump, 5), has_other_clock ? 0 : 2);
        jit_dump_free(dump);
    }
}

static void takes_nothing_from_a_damaged_file(void **state)
{
    (void)state;
    static const uint64_t endless[] = {KIND_AND_SIZE(0, 0), 0}, other[] = {7, 40, 0, 0, 0};
    for (int is_other = 0; is_other < 2; is_other++) {
        int fd = memfd_create("dump", 0);
        JitDump *dump = jit_dump_new(fd);
        name_after(dump, fd, is_other ? other : header, sizeof header, 0);
        name_after(dump, fd, endless, is_other ? 0 : sizeof endless, 0);
        expect_name("after the damage", name_after(dump, fd, load, sizeof load, 0x100), NULL);
        jit_dump_free(dump);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_its_file),
        cmocka_unit_test(counts_the_names_given_by_a_time),
        cmocka_unit_test(takes_nothing_from_a_damaged_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
