#include "lib/symbols/sections.h"
#include "lib/symbols/tests/fixture.h"

static uint64_t target_of_jump(Elf *elf, uint64_t address)
{
    Section text;
    size_t size;
    assert_true(section_at(elf, address, &text));
    const uint8_t *jump = section_bytes(&text, &size) + (address - text.header.sh_addr);
    GElf_Ehdr header;
    if (gelf_getehdr(elf, &header)->e_machine == EM_AARCH64)
        return address + (int32_t)(section_word(jump) << 6) / 16;
    return address + 5 + (int32_t)section_word(jump + 1);
}

static void names_the_stubs_of_every_linker(void **state)
{
    (void)state;
    static const char *const FILES[] = {
        "x86_64-lld", "x86_64-lld-ibt", "i386-lld",    "aarch64-lld", "aarch64-lld-bti",
#ifdef __x86_64__
        "x86_64-bfd", "x86_64-bfd-ibt", "x86_64-gold", "i386-bfd",    "i386-bfd-ibt",
        "i386-gold",
#endif
    };
    static const char *const CALLEES[] = {"first", "second", "also_in_got", "own_ifunc"};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_auto(Fixture) fixture = fixture_open(FILES[i]);
        for (size_t j = 0; j < G_N_ELEMENTS(CALLEES); j++) {
            g_autofree char *jump = g_strconcat("to_", CALLEES[j], NULL);
            g_autofree char *expected = g_strconcat(CALLEES[j], "@plt", NULL);
            uint64_t stub = target_of_jump(fixture.image->elf, fixture_address(FILES[i], jump));
            expect_name(FILES[i], symbols_function(fixture.symbols, stub), expected);
            expect_name(FILES[i], symbols_function(fixture.symbols, stub + 7), expected);
        }
        Section plt;
        assert_true(section_named(fixture.image->elf, ".plt", &plt));
        // Its header belongs to no function.
        expect_name(FILES[i], symbols_function(fixture.symbols, plt.header.sh_addr), NULL);
        expect_name(FILES[i], symbols_function(fixture.symbols, plt.header.sh_addr + 8), NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_the_stubs_of_every_linker)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
