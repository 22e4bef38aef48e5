// Naming addresses, with this very program as the profiled one.
#include "harness/formats/tests/reading.h"
#include "lib/symbols/debug_file.h"

#include <inttypes.h>
#include <link.h>
#include <string.h>

typedef struct {
    char *path, *build_id;
    uint64_t bias, first_segment;
    uint64_t address, offset; // of the first byte of named_function, in ELF terms
} Program;

__attribute__((noinline)) static void named_function(void)
{
    __asm__ volatile("nop; nop");
}

static int describe_segments(struct dl_phdr_info *info, size_t size G_GNUC_UNUSED, void *data)
{
    Program *program = data;
    program->bias = info->dlpi_addr;
    program->address = (uintptr_t)named_function - program->bias;
    for (int i = info->dlpi_phnum - 1; i >= 0; i--) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD)
            continue;
        program->first_segment = segment->p_vaddr;
        if (program->address - segment->p_vaddr < segment->p_memsz)
            program->offset = program->address - segment->p_vaddr + segment->p_offset;
    }
    return 1;
}

static int set_up(void **state)
{
    static Program program;
    elf_version(EV_CURRENT);
    program.path = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(ElfImage) image = elf_image_open(program.path);
    program.build_id = debug_file_build_id(image->elf);
    dl_iterate_phdr(describe_segments, &program);
    *state = &program;
    return 0;
}

static void check(const Program *program, char *text, const char *expected)
{
    ReadOptions options = {.name_addresses = true,
                           .binaries = (const char *[]){"/bin/sh", program->path, NULL}};
    check_reading(text, bytes_of(g_strdelimit(text, "'", '"')), &options, expected);
    g_free(text);
}

static char *otlp_with_build_id(const Program *program, const char *build_id)
{
    return g_strdup_printf(
        "{'resourceProfiles': [{'scopeProfiles': [{'profiles': [{'sampleType': {'typeStrindex': 1},"
        "   'samples': [{'stackIndex': 1, 'values': [1]}]}]}]}],"
        " 'dictionary': {"
        "   'stringTable': ['', 'samples', 'naming_test', 'process.executable.build_id.gnu'],"
        "   'attributeTable': [{}, {'keyStrindex': 3, 'value': {'stringValue': '%s'}}],"
        "   'mappingTable': [{}, {'filenameStrindex': 2, 'attributeIndices': [1]}],"
        "   'locationTable': [{}, {'mappingIndex': 1, 'address': '%" PRIu64 "'}],"
        "   'stackTable': [{}, {'locationIndices': [1]}]}}",
        build_id, program->address);
}

static void only_the_right_build_gives_names(void **state)
{
    const Program *program = *state;
    check(program, otlp_with_build_id(program, program->build_id), "*: named_function@*!u 1");
    g_autofree char *with_kind = g_strconcat("gnu-", program->build_id, NULL);
    check(program, otlp_with_build_id(program, with_kind), "*: named_function@*!u 1");
    check(program,
          g_strdup_printf("@[\n%s 0x%" PRIx64 "\n]: 1\n", program->build_id, program->offset),
          "*: named_function@!u 1");
    check(program, otlp_with_build_id(program, "0123abcd"), "*: -@naming_test 1");
}

static void only_callers_are_looked_up_one_byte_back(void **state)
{
    const Program *program = *state;
    uint64_t first = program->offset;
    const char *format = "naming_test[+%" PRIx64 "];naming_test[+%" PRIx64 "];k_[k] 1\n";
    check(program, g_strdup_printf(format, first + 1, first),
          "*: named_function@naming_test!u;named_function@naming_test!u;k!k 1");

    g_autofree char *text = g_strdup_printf(format, first, first);
    g_autofree char *seen = describe_reading(
        bytes_of(text),
        &(ReadOptions){.name_addresses = true, .binaries = (const char *[]){program->path, NULL}});
    assert_null(strstr(seen, ": named_function"));
    assert_non_null(strstr(seen, ";named_function"));
}

static bool root_is_named_function(const Program *program, const char *text, ReturnAddresses given)
{
    ReadOptions options = {.name_addresses = true,
                           .binaries = (const char *[]){program->path, NULL},
                           .return_addresses = given};
    g_autofree char *seen = describe_reading(bytes_of(text), &options);
    return strstr(seen, ": named_function");
}

static void one_is_not_taken_off_twice(void **state)
{
    const Program *program = *state;
    g_autofree char *text = g_strdup_printf("naming_test[+%" PRIx64 "];leaf 1\n", program->offset);
    assert_true(root_is_named_function(program, text, RETURN_ADDRESSES_MINUS_ONE));
    assert_false(root_is_named_function(program, text, RETURN_ADDRESSES_AS_IS));
}

#ifdef __x86_64__
// Like the C library's, its unwind rules say that it is a signal's frame.
extern const char signal_return[];
__asm__(".pushsection .text; .cfi_startproc; .cfi_signal_frame; nop; signal_return: nop; "
        ".cfi_endproc; .popsection");

static void interrupted_code_has_no_return_address(void **state)
{
    const Program *program = *state;
    const char *format = "naming_test[+%" PRIx64 "];naming_test[+%" PRIx64 "];handler 1\n";
    uint64_t distance = (uintptr_t)signal_return - (uintptr_t)named_function;
    g_autofree char *signalled =
        g_strdup_printf(format, program->offset, program->offset + distance);
    g_autofree char *called = g_strdup_printf(format, program->offset, program->offset + 1);
    assert_true(root_is_named_function(program, signalled, RETURN_ADDRESSES_AS_IS));
    assert_false(root_is_named_function(program, called, RETURN_ADDRESSES_AS_IS));
}
#endif

static void each_format_counts_from_its_own_start(void **state)
{
    const Program *program = *state;
    check(program, g_strdup_printf("   43 \n\t%" PRIx64 " (%s)\n", program->offset, program->path),
          "perf-script mtk *: named_function@*!u 1");
    check(program,
          g_strdup_printf("{'meta': {'preprocessedProfileVersion': 70}, 'libs': [{'path': '%s'}],"
                          " 'threads': [{'samples': {'stack': [0]}, 'stringArray': ['0x1'],"
                          "   'stackTable': {'frame': [0], 'prefixOffset': [0]},"
                          "   'frameTable': {'func': [0], 'lib': [0], 'address': [%" PRIu64 "]},"
                          "   'funcTable': {'name': [0]}}]}",
                          program->path, program->address - program->first_segment),
          "firefox *: named_function@*!u 1");
}

static void a_lost_name_stays_lost_unless_asked_for(void **state)
{
    const Program *program = *state;
    g_autofree char *text =
        g_strdup_printf("   43 \n\t%" PRIx64 " [unknown] (%s)\n", program->offset, program->path);
    check_reading("not asked", bytes_of(text), NULL, "*: -@*naming_test 1");
}

static void gperftools_is_named_through_its_own_map(void **state)
{
    const Program *program = *state;
    const uint64_t words[] = {0, 3, 0, 4000, 0, 5, 1, program->bias + program->address, 0, 1, 0};
    g_autofree char *maps = NULL;
    assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    g_autoptr(GString) file = g_string_new_len((const char *)words, sizeof words);
    ReadOptions options = {.binaries = (const char *[]){program->path, NULL}};
    check_reading("no map", (Bytes){(uint8_t *)file->str, file->len}, &options,
                  "gperftools mk period=4000000 | 0/0 -: - 5");
    g_string_append(file, maps);
    check_reading("map", (Bytes){(uint8_t *)file->str, file->len}, &options,
                  "gperftools mk period=4000000 | 0/0 -: named_function@*!u 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_right_build_gives_names),
        cmocka_unit_test(only_callers_are_looked_up_one_byte_back),
        cmocka_unit_test(one_is_not_taken_off_twice),
#ifdef __x86_64__
        cmocka_unit_test(interrupted_code_has_no_return_address),
#endif
        cmocka_unit_test(each_format_counts_from_its_own_start),
        cmocka_unit_test(a_lost_name_stays_lost_unless_asked_for),
        cmocka_unit_test(gperftools_is_named_through_its_own_map),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
