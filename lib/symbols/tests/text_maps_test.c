// The two sources of names that are text files: a JIT's perf map and the kernel's list.
#include "lib/files.h"
#include "lib/symbols/kernel_symbols.h"
#include "lib/symbols/perf_map.h"
#include "lib/symbols/tests/fixture.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// The state of each test is the path of a file that does not exist yet, in a folder of its own.
static int make_folder(void **state)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    *state = g_build_filename(folder, "names", NULL);
    return !folder;
}

static int remove_folder(void **state)
{
    g_autofree char *path = *state;
    g_autofree char *folder = g_path_get_dirname(path);
    return !files_remove_tree(folder, NULL);
}

static void write_text(const char *path, const char *mode, const char *text)
{
    FILE *file = fopen(path, mode);
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static const char *name_at(PerfMap *map, uint64_t address)
{
    return code_names_find(perf_map_read(map), address, UINT64_MAX, NULL);
}

static void perf_map_reads_entries(void **state)
{
    static const struct {
        const char *row, *text;
        uint64_t address;
        const char *expected;
    } ROWS[] = {
        {"last byte", "100 10 f\n", 0x10f, "f"},
        {"past the end", "100 10 f\n", 0x110, NULL},
        {"before the start", "100 10 f\n", 0xff, NULL},
        {"prefixes", "0x100 0x10 f\n", 0x100, "f"},
        {"blanks and CRLF", "100  10\tJS:*f a.js:1\r\n", 0x100, "JS:*f a.js:1"},
        {"modified UTF-8", "100 10 f\xed\xa1\x82\xed\xbe\xb7g\n", 0x100, "f\U00020bb7g"},
        {"half a pair", "100 10 f\xed\xa1\x82\n", 0x100, "f\xed\xa1\x82"},
        {"no last newline", "100 10 f", 0x100, "f"},
        {"bad lines", "junk\n100 0 z\n100 -1 n\n100 10\n\n100 10 f\n100 10x g\n", 0x100, "f"},
        {"later wins", "100 10 old\n100 10 new\n", 0x100, "new"},
        {"later covers several", "100 8 a\n108 8 b\nf0 40 new\n", 0x108, "new"},
        {"before a hole", "100 30 old\n110 10 new\n", 0x10f, "old"},
        {"in a hole", "100 30 old\n110 10 new\n", 0x110, "new"},
        {"after a hole", "100 30 old\n110 10 new\n", 0x120, "old"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        write_text(*state, "w", ROWS[i].text);
        g_autoptr(PerfMap) map = perf_map_new(*state, geteuid(), 0);
        expect_name(ROWS[i].row, name_at(map, ROWS[i].address), ROWS[i].expected);
    }
}

static void perf_map_follows_its_file(void **state)
{
    g_autoptr(PerfMap) map = perf_map_new(*state, geteuid(), 0);
    expect_name("no file yet", name_at(map, 0x100), NULL);
    write_text(*state, "a", "100 10 first\n200 10 sec");
    expect_name("created", name_at(map, 0x100), "first");
    write_text(*state, "a", "ond\n");
    expect_name("line finished", name_at(map, 0x200), "second");

    g_autofree char *long_line = g_strnfill(200000, '1');
    write_text(*state, "a", long_line);
    write_text(*state, "a", " 1 long\n300 10 third\n");
    expect_name("after a long line", name_at(map, 0x300), "third");

    write_text(*state, "w", "400 10 anew\n");
    unlink(*state);
    expect_name("written anew and removed", name_at(map, 0x400), "anew");
    expect_name("forgotten", name_at(map, 0x100), NULL);
}

static void expect_untrusted(const char *row, const char *path, uid_t owner)
{
    g_autoptr(PerfMap) map = perf_map_new(path, owner, 0);
    expect_name(row, name_at(map, 0x100), NULL);
    g_autofree char *refusal = perf_map_refusal(map);
    assert_non_null(refusal);
}

static void perf_map_trusts_only_the_owners_plain_file(void **state)
{
    g_autofree char *link = g_strconcat(*state, ".link", NULL);
    g_autofree char *fifo = g_strconcat(*state, ".fifo", NULL);
    write_text(*state, "w", "100 10 f\n");
    assert_int_equal(symlink(*state, link), 0);
    assert_int_equal(mkfifo(fifo, 0600), 0);
    expect_untrusted("symbolic link", link, geteuid());
    expect_untrusted("FIFO", fifo, geteuid());
    uid_t owner = geteuid() ? geteuid() : 1; // root's file would be trusted
    assert_int_equal(chown(*state, owner, (gid_t)-1), 0);
    expect_untrusted("another owner", *state, owner + 1);
}

static void perf_map_waits_until_an_older_file_is_written_anew(void **state)
{
    static const struct {
        const char *row;
        struct timespec written;
        const char *expected;
    } ROWS[] = {
        {"just before", {1000, 400000000}, NULL},
        {"within a tick", {1000, 495000000}, "f"},
        {"in whole seconds", {1000, 0}, "f"},
        {"a whole second before", {999, 0}, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        write_text(*state, "w", "100 10 f\n");
        const struct timespec times[] = {ROWS[i].written, ROWS[i].written};
        assert_int_equal(utimensat(AT_FDCWD, *state, times, 0), 0);
        g_autoptr(PerfMap) map = perf_map_new(*state, geteuid(), 1000500000);
        expect_name(ROWS[i].row, name_at(map, 0x100), ROWS[i].expected);
        write_text(*state, "w", "");
        name_at(map, 0x100);
        write_text(*state, "a", "100 10 anew\n");
        expect_name(ROWS[i].row, name_at(map, 0x100), "anew");
        assert_null(perf_map_refusal(map));
    }
}

static void kernel_names_only_code(void **state)
{
    write_text(*state, "w",
               "0000000000001000 A per_cpu_thing\n"
               "ffffffff81000000 T _stext\n"
               "ffffffff81000000 T startup\n"
               "ffffffff81000100 t local\n"
               "ffffffff81000200 T _etext\n"
               "ffffffff82000000 D data\n"
               "ffffffff82000100 B _end\n"
               "ffffffffc0900000 t bpf_prog_1\t[bpf]\n"
               "ffffffffc0002000 t second\t[driver]\n"
               "ffffffffc0000000 t first\t[driver]\n"
               "ffff800000000000 t low\t[arm_driver]\n");
    static const struct {
        const char *row;
        uint64_t address;
        const char *expected;
    } ROWS[] = {
        {"alias", 0xffffffff810000ff, "startup"},
        {"local", 0xffffffff81000100, "local"},
        {"past the text", 0xffffffff81000200, NULL},
        {"data", 0xffffffff82000010, NULL},
        {"module", 0xffffffffc0001fff, "first"},
        {"last of a module", 0xffffffffc0002010, "second"},
        {"between modules", 0xffffffffc0100000, NULL},
        {"BPF program", 0xffffffffc0900010, "bpf_prog_1"},
        {"module below the kernel", 0xffff800000000010, "low"},
        {"user address", 0x1000, NULL},
    };
    g_autoptr(KernelSymbols) reused = kernel_symbols_new(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_autoptr(KernelSymbols) fresh = kernel_symbols_new(*state);
        expect_name(ROWS[i].row, kernel_symbols_lookup(fresh, ROWS[i].address), ROWS[i].expected);
        expect_name(ROWS[i].row, kernel_symbols_lookup(reused, ROWS[i].address), ROWS[i].expected);
    }
}

static void kernel_may_hide_its_names(void **state)
{
    g_autoptr(KernelSymbols) missing = kernel_symbols_new(*state);
    assert_null(kernel_symbols_lookup(missing, 0xffffffff81000000));
    write_text(*state, "w", "0000000000000000 T startup\n0000000000000000 t first\t[driver]\n");
    g_autoptr(KernelSymbols) hidden = kernel_symbols_new(*state);
    assert_null(kernel_symbols_lookup(hidden, 0xffffffff81000000));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(perf_map_reads_entries),
        TEST(perf_map_follows_its_file),
        TEST(perf_map_trusts_only_the_owners_plain_file),
        TEST(perf_map_waits_until_an_older_file_is_written_anew),
        TEST(kernel_names_only_code),
        TEST(kernel_may_hide_its_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
