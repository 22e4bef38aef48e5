// text_file_read.
#include "harness/formats/tests/reading.h"
#include "lib/input/text_file.h"

#include <sys/mman.h>
#include <unistd.h>

#define SAVED(text)                                                                                \
    {                                                                                              \
        (const uint8_t *)(text), sizeof(text) - 1                                                  \
    }

static void saved_files(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name;
        Bytes saved;
        const char *expected;
    } rows[] = {
        {"empty", SAVED(""), ""},
        {"line ends", SAVED("a\r\nb\rc\n"), "a\nb\nc\n"},
        {"UTF-8 with a mark", SAVED("\xef\xbb\xbfé"), "é"},
        {"UTF-16LE", SAVED("\xff\xfe\xe9\0\r\0\n\0"), "é\n"},
        {"UTF-16BE", SAVED("\xfe\xff\0\xe9"), "é"},
        {"UTF-16 without a mark", SAVED("x\0y\0"), "xy"},
        {"UTF-32", SAVED("\xff\xfe\0\0x\0\0\0"), "x"},
        {"half a character", SAVED("\xff\xfex\0y"), "*: byte 4: the UTF-16LE text is cut short"},
        {"Latin-1", SAVED("x\n\xe9\n"), "*:2: not valid UTF-8*"},
        {"binary", SAVED("xyz\0\1"), "*:1: a NUL byte*"},
        {"too large", SAVED("12345678901234567"), "*: larger than the limit of 16*bytes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        int fd = memfd_create("saved", MFD_CLOEXEC);
        assert_int_equal(write(fd, rows[i].saved.data, rows[i].saved.size), rows[i].saved.size);
        g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
        g_autoptr(GError) error = NULL;
        g_autofree char *text = text_file_read(path, 16, &error);
        close(fd);
        if (!g_pattern_match_simple(rows[i].expected, text ? text : error->message))
            fail_msg("%s: got %s", rows[i].name, text ? text : error->message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
