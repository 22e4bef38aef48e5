#include "lib/symbols/sections.h"
#include "lib/symbols/tests/fixture.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <sys/auxv.h>

static void names_functions(void **state)
{
    (void)state;
    // The address is `offset` bytes after `symbol` in `twin`, which has all its symbols.
    static const struct {
        const char *row, *file, *twin, *symbol;
        int offset;
        const char *expected;
    } ROWS[] = {
        {"symbol table", "plain", "plain", "private_function", 0, "private_function"},
        {"dynamic symbols", "stripped", "plain", "exported", 1, "exported"},
        {"no section headers", "no-sections", "plain", "exported", 1, "exported"},
        {"not the nearest", "stripped", "plain", "private_function", 0, NULL},
        {"public alias", "plain", "plain", "a", 0, "public_name"},
        {"public dynamic alias", "stripped", "plain", "a", 0, "public_name"},
        {"resolver, not its ifunc", "plain", "plain", "chosen", 0, "choose"},
        {"data", "plain", "plain", "sink", 0, NULL},
        {"DWARF alone", "dwarf-only", "plain", "private_function", 0, "private_function"},
        {"MiniDebugInfo", "minidebuginfo", "plain", "private_function", 0, "private_function"},
        {"link with a wrong CRC", "link-stale", "plain", "private_function", 0, NULL},
        {"another program's build id", "id-clash", "plain", "private_function", 0, NULL},
        {"sizeless", "sizeless", "sizeless", "sizeless", 31, "sizeless"},
        {"after sizeless", "sizeless", "sizeless", "sizeless", 32, NULL},
        {"sizeless and stripped", "sizeless-stripped", "sizeless", "last", 8, NULL},
        {"label in a function", "sizeless", "sizeless", "label_inside", 1, "sized"},
        {"padding", "sizeless", "sizeless", "sized", 32, NULL},
        {"untyped", "sizeless", "sizeless", "last", 31, "last"},
        {"past the section", "sizeless", "sizeless", "last", 32, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_auto(Fixture) fixture = fixture_open(ROWS[i].file);
        uint64_t address = fixture_address(ROWS[i].twin, ROWS[i].symbol) + ROWS[i].offset;
        expect_name(ROWS[i].row, symbols_function(fixture.symbols, address), ROWS[i].expected);
        SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH];
        symbols_lookup(fixture.symbols, address, frames);
        expect_name(ROWS[i].row, frames[0].function, ROWS[i].expected);
    }
}

static char *describe_calls(Symbols *symbols, uint64_t address)
{
    SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH];
    size_t count = symbols_lookup(symbols, address, frames);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        bool right_file = frames[i].file && g_path_is_absolute(frames[i].file) &&
                          g_str_has_suffix(frames[i].file, "/fixtures/sample.c");
        g_string_append_printf(text, "%s:%u%s ", frames[i].function, frames[i].line,
                               right_file ? "" : "(wrong file)");
    }
    return g_string_free(text, false);
}

static void finds_inlined_calls_wherever_the_dwarf_is(void **state)
{
    (void)state;
    static const struct {
        const char *file, *twin;
    } ROWS[] = {
        {"plain", "plain"},    {"dwarf4", "dwarf4"},     {"split", "split"},      {"lto", "lto"},
        {"clang", "clang"},    {"i386", "i386"},         {"arm64", "arm64"},      {"zlib", "plain"},
        {"zlib-gnu", "plain"}, {"zstd", "plain"},        {"link-below", "plain"}, {"dwz", "plain"},
        {"by-id", "plain"},    {"link-beside", "plain"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_auto(Fixture) fixture = fixture_open(ROWS[i].file);
        g_autofree char *calls =
            describe_calls(fixture.symbols, fixture_address(ROWS[i].twin, "inlined_code"));
        expect_name(ROWS[i].file, calls, "private_function:26 outer_inlined:11 inner_inlined:6 ");
    }
}

static void decompresses_only_for_lines(void **state)
{
    (void)state;
    g_auto(Fixture) plain = fixture_open("plain");
    assert_int_equal(symbols_lookup_cost(plain.symbols), 0);

    g_auto(Fixture) linked = fixture_open("link-beside");
    uint64_t address = fixture_address("plain", "private_function");
    assert_non_null(symbols_function(linked.symbols, address));
    assert_true(symbols_lookup_cost(linked.symbols) > 0);
    g_free(describe_calls(linked.symbols, address));
    assert_int_equal(symbols_lookup_cost(linked.symbols), 0);
}

static void reads_compressed_debug_frame(void **state)
{
    (void)state;
    g_auto(Fixture) stripped = fixture_open("stripped");
    assert_null(symbols_debug_frame(stripped.symbols));

    g_auto(Fixture) fixture = fixture_open("frames");
    Dwarf_Frame *frame;
    uint64_t address = fixture_address("frames", "exported");
    assert_int_equal(dwarf_cfi_addrframe(symbols_debug_frame(fixture.symbols), address, &frame), 0);
    free(frame);
}

static void gives_build_id_and_addresses(void **state)
{
    (void)state;
    g_auto(Fixture) plain = fixture_open("plain");
    assert_string_equal(symbols_build_id(plain.symbols), "01234567");

    // lld gives code an address that is not its offset.
    g_auto(Fixture) lld = fixture_open("x86_64-lld");
    assert_null(symbols_build_id(lld.symbols));
    Section text;
    uint64_t address;
    assert_true(section_named(lld.image->elf, ".text", &text));
    assert_int_not_equal(text.header.sh_offset, text.header.sh_addr);
    assert_true(symbols_address_of_offset(lld.symbols, text.header.sh_offset, &address));
    assert_int_equal(address, text.header.sh_addr);
    assert_false(symbols_address_of_offset(lld.symbols, 1 << 30, &address));
}

static void names_the_vdso_from_memory(void **state)
{
    (void)state;
    void *handle = dlopen("linux-vdso.so.1", RTLD_NOW | RTLD_NOLOAD);
    const char *function = handle ? dlsym(handle, "__vdso_clock_gettime") : NULL;
    if (!function) {
        skip();
        return;
    }
    const Elf64_Ehdr *header = GSIZE_TO_POINTER(getauxval(AT_SYSINFO_EHDR));
    size_t size = header->e_shoff + header->e_shnum * header->e_shentsize;
    elf_version(EV_CURRENT);
    g_autoptr(ElfImage) image = elf_image_take(g_memdup2(header, size), size);
    g_autoptr(Symbols) symbols = symbols_new(image->elf, "[vdso]", NULL);
    uint64_t address;
    assert_true(symbols_address_of_offset(symbols, function - (const char *)header, &address));
    assert_string_equal(symbols_function(symbols, address), "clock_gettime");
    dlclose(handle);
}

// Most of the checking is the sanitizers'.
static void survives_damaged_files(void **state)
{
    (void)state;
    static const char *const FILES[] = {"plain",         "zlib",        "zstd",
                                        "minidebuginfo", "no-sections", "x86_64-lld"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint64_t code = fixture_address("plain", "exported");
    for (size_t round = 0; round < 3000; round++) {
        g_autofree char *path = fixture_path(FILES[round % G_N_ELEMENTS(FILES)]);
        char *bytes;
        size_t size;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        for (int i = 0; i < 40; i++)
            bytes[g_rand_int_range(random, EI_NIDENT, size)] = (char)g_rand_int(random);
        g_autoptr(ElfImage) image = elf_image_take(bytes, size);
        if (!image)
            continue;
        g_autoptr(Symbols) symbols = symbols_new(image->elf, path, NULL);
        SourceFrame frames[SYMBOLS_MAX_INLINE_DEPTH];
        for (uint64_t address = code; address < code + 1024; address += 16)
            assert_in_range(symbols_lookup(symbols, address, frames), 1, SYMBOLS_MAX_INLINE_DEPTH);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_functions),
        cmocka_unit_test(finds_inlined_calls_wherever_the_dwarf_is),
        cmocka_unit_test(decompresses_only_for_lines),
        cmocka_unit_test(reads_compressed_debug_frame),
        cmocka_unit_test(gives_build_id_and_addresses),
        cmocka_unit_test(names_the_vdso_from_memory),
        cmocka_unit_test(survives_damaged_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
