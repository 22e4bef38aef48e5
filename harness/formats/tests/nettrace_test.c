// Files in the shape that the format's specification gives. ci/tests/recorded has real ones.
#include "harness/formats/tests/reading.h"

#include <string.h>

// The ids of the kinds of event, and of the threads and stacks, that start_file() defines.
enum {
    CPU = 1,
    CONTEXT_SWITCH,
    MAPPING,
    SYMBOL,
    METADATA,
};
enum {
    WORKER = 1,
    STRANGER,
};
enum {
    NO_STACK,
    LEAF_AND_MAIN,
    IN_KERNEL,
};

static void put(GString *out, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        g_string_append_c(out, i < 8 ? value >> 8 * i : 0);
}

// A digit is a number of that many bytes, v a varint, s a string, t the text of a payload, and r a
// GString behind a length of 16 bits, which is freed.
static GString *pack(GString *out, const char *layout, ...)
{
    out = out ? out : g_string_new(NULL);
    va_list values;
    va_start(values, layout);
    for (; *layout; layout++) {
        if (*layout == 'r') {
            g_autoptr(GString) row = va_arg(values, GString *);
            put(out, row->len, 2);
            g_string_append_len(out, row->str, row->len);
        } else if (*layout == 's' || *layout == 't') {
            const char *text = va_arg(values, const char *);
            put(out, strlen(text), *layout == 's' ? 1 : 2);
            g_string_append(out, text);
        } else {
            uint64_t value = va_arg(values, uint64_t);
            for (; *layout == 'v' && value >= 0x80; value >>= 7)
                put(out, value | 0x80, 1);
            put(out, value, *layout == 'v' ? 1 : *layout - '0');
        }
    }
    va_end(values);
    return out;
}

static void add_block(GString *file, uint64_t kind, GString *content)
{
    pack(file, "31", content->len, kind);
    g_string_append_len(file, content->str, content->len);
    g_string_free(content, true);
}

static GString *start_file(void)
{
    GString *file = pack(g_string_new("Nettrace"), "444", 0UL, 6UL, 3UL);
    add_block(file, 1,
              pack(NULL, "888844ss", 0UL, 0UL, 1000UL, 1000000UL, 8UL, 1UL,
                   "ExpectedCPUSamplingRate", "1003009"));
    const char *names[] = {"cpu", "cswitch", "ProcessMapping", "ProcessSymbol",
                           "ProcessMappingMetadata"};
    GString *kinds = pack(NULL, "2", 0UL);
    for (uint64_t id = CPU; id <= METADATA; id++)
        pack(kinds, "r",
             pack(NULL, "vsvs22", id, id < MAPPING ? "Universal.Events" : "Universal.System", id,
                  names[id - 1], 0UL, 0UL));
    add_block(file, 3, kinds);
    add_block(file, 6,
              pack(NULL, "rr",
                   pack(NULL, "v1ss1v1v1s", 1UL, 4UL, "key", "value", 2UL, 300UL, 3UL, 301UL, 1UL,
                        "worker"),
                   pack(NULL, "v1v1v", 2UL, 2UL, 400UL, 3UL, 400UL)));
    add_block(file, 5,
              pack(NULL, "44488488", 1UL, 2UL, 16UL, 0x101fUL, 0x1020UL, 16UL, 0xffffffff81000000UL,
                   0x1010UL));
    add_block(file, 99, pack(NULL, "s", "a block of a later version"));
    return file;
}

// In a block of its own, with every field of a compressed header.
static void add_event(GString *file, uint64_t kind, uint64_t thread, uint64_t stack,
                      GString *payload)
{
    GString *block = pack(NULL, "22881vvvvvvvvv", 20UL, 1UL, 0UL, 0UL, 0xdfUL, kind, 0UL, 0UL, 1UL,
                          thread, stack, 5000UL, 0UL, payload->len);
    add_block(file, 2, g_string_append_len(block, payload->str, payload->len));
    g_string_free(payload, true);
}

static void add_library(GString *file, uint64_t id, const char *path, const char *leaf)
{
    add_event(file, MAPPING, WORKER, NO_STACK,
              pack(NULL, "vvvvtv", id, 0x1000UL, 0x1fffUL, 0x3000UL, path, id));
    add_event(file, SYMBOL, WORKER, NO_STACK,
              pack(NULL, "vvvvt", 0UL, id, 0x1010UL, 0x101fUL, leaf));
    add_event(file, SYMBOL, WORKER, NO_STACK,
              pack(NULL, "vvvvt", 1UL, id, 0x1020UL, 0x102fUL, "main"));
}

static Bytes end_file(GString *file)
{
    pack(file, "4", 0UL);
    return (Bytes){(const uint8_t *)file->str, file->len};
}

static void a_sample_has_the_names_of_its_own_process_and_time(void **state)
{
    (void)state;
    g_autoptr(GString) file = start_file();
    add_library(file, 7, "/first.so", "one");
    add_event(file, CPU, WORKER, LEAF_AND_MAIN, pack(NULL, "v", 200UL));
    add_event(file, CONTEXT_SWITCH, WORKER, LEAF_AND_MAIN, pack(NULL, "v", 9000UL));
    add_event(file, CPU, STRANGER, LEAF_AND_MAIN, pack(NULL, "v", 1UL));
    add_library(file, 8, "/second.so", "two");
    add_event(file, CPU, WORKER, LEAF_AND_MAIN, pack(NULL, "v", 2UL));
    add_event(file, CPU, WORKER, IN_KERNEL, pack(NULL, "v", 3UL));
    check_reading("two libraries at one address", end_file(file), NULL,
                  "nettrace * period=1003009 | 300/301 worker: main@/first.so;one@/first.so 200"
                  " | 400/400*: -;- 1 | 300/301 worker: main@/second.so;two@/second.so 2"
                  " | 300/301 worker: two@/second.so;-!k 3");
}

static void a_sample_has_its_time_and_a_mapping_its_build_id(void **state)
{
    (void)state;
    g_autoptr(GString) file = start_file();
    add_event(file, METADATA, WORKER, NO_STACK,
              pack(NULL, "vtt", 7UL, "{\"type\": \"ELF\",\"build_id\": \"c0ffee\"}", "{}"));
    add_library(file, 7, "/first.so", "one");
    add_event(file, CPU, WORKER, LEAF_AND_MAIN, pack(NULL, "v", 1UL));
    g_autoptr(Profile) profile =
        formats_read_profile_from(input_from_bytes("input", end_file(file)), NULL, NULL, NULL);
    const Module *module = ((const Stack *)profile->stacks->pdata[0])->frames[0]->module;
    assert_int_equal(((const Stack *)profile->stacks->pdata[0])->timestamps.first_ns, 4000000);
    assert_string_equal(module->build_id, "c0ffee");
    assert_true(module->start == 0x1000 && module->limit == 0x2000 &&
                module->file_offset == 0x3000);
}

static void headers_may_be_plain_or_leave_fields_out(void **state)
{
    (void)state;
    g_autoptr(GString) file = start_file();
    add_library(file, 7, "/a", "one");
    GString *short_headers = pack(NULL, "2288", 20UL, 1UL, 0UL, 0UL);
    pack(short_headers, "1vvvvvv", 0x8dUL, 1UL, 1UL, 1UL, 0UL, 1UL, 1UL);
    add_block(file, 2, pack(short_headers, "1vv", 0UL, 0UL, 10UL));
    add_block(file, 2,
              pack(pack(NULL, "22884", 24UL, 0UL, 0UL, 0UL, 0UL), "4448844844v", 49UL, 0x80000001UL,
                   1UL, 1UL, 1UL, 0UL, 1UL, 0UL, 0UL, 1UL, 100UL));
    check_reading("three samples", end_file(file), NULL, "* worker: main@/a;one@/a 111");
}

static void a_file_that_is_cut_anywhere_is_refused(void **state)
{
    (void)state;
    g_autoptr(GString) file = start_file();
    add_library(file, 7, "/a", "one");
    add_event(file, CPU, WORKER, LEAF_AND_MAIN, pack(NULL, "v", 1UL));
    for (Bytes cut = end_file(file); --cut.size > strlen("Nettrace");)
        check_reading("cut", cut, &(ReadOptions){.format = "nettrace"}, "error: *cut short*");
}

static void check_refusal(uint64_t kind, uint64_t thread, uint64_t stack, GString *payload,
                          const char *expected)
{
    g_autoptr(GString) file = start_file();
    add_event(file, kind, thread, stack, payload);
    check_reading(expected, end_file(file), NULL, expected);
}

static void damage_and_other_measures_are_named(void **state)
{
    (void)state;
    check_refusal(9, WORKER, 1, pack(NULL, "v", 1UL), "error: *byte *kind of event that is not*");
    check_refusal(CPU, 9, 1, pack(NULL, "v", 1UL), "error: *thread that is not defined");
    check_refusal(CPU, WORKER, 9, pack(NULL, "v", 1UL), "error: *stack that is not defined");
    check_refusal(CPU, WORKER, 1, pack(NULL, ""), "error: *cpu ends inside a value");
    check_refusal(SYMBOL, WORKER, 0, pack(NULL, "vv", 1UL, 5UL), "error: *mapping that is not*");
    check_refusal(CONTEXT_SWITCH, WORKER, 1, pack(NULL, "v", 1UL),
                  "error: *not a CPU profile: it measures 'cswitch'");

    g_autoptr(GString) old = pack(g_string_new("Nettrace"), "4", 20UL);
    g_string_append(old, "!FastSerialization.1");
    check_reading("version 5", end_file(old), NULL, "error: *before version 6*");
    g_autoptr(GString) later = pack(g_string_new("Nettrace"), "444", 0UL, 7UL, 0UL);
    check_reading("version 7", end_file(later), NULL, "error: *version 7 of nettrace*");
    check_reading("a function", bytes_of("Nettrace;read 3\n"), NULL, "folded *Nettrace;read 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sample_has_the_names_of_its_own_process_and_time),
        cmocka_unit_test(a_sample_has_its_time_and_a_mapping_its_build_id),
        cmocka_unit_test(headers_may_be_plain_or_leave_fields_out),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(damage_and_other_measures_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
