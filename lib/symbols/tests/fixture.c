#include "lib/symbols/tests/fixture.h"

#include "lib/symbols/sections.h"

char *fixture_path(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program);
    return g_build_filename(folder, "fixtures", name, NULL);
}

Fixture fixture_open(const char *name)
{
    elf_version(EV_CURRENT);
    g_autofree char *path = fixture_path(name);
    g_autofree char *root = g_strconcat(path, ".root", NULL);
    ElfImage *image = elf_image_open(path);
    if (!image)
        g_error("cannot open %s: `make unit-tests` builds it", path);
    return (Fixture){image, symbols_new(image->elf, path, root)};
}

void fixture_close(Fixture *fixture)
{
    symbols_free(fixture->symbols);
    elf_image_free(fixture->image);
}

uint64_t fixture_address(const char *name, const char *symbol)
{
    g_auto(Fixture) fixture = fixture_open(name);
    Elf *elf = fixture.image->elf;
    Section table;
    assert_true(section_of_type(elf, SHT_SYMTAB, &table));
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(elf_getdata(table.handle, NULL), i, &entry); i++)
        if (g_str_equal(elf_strptr(elf, table.header.sh_link, entry.st_name), symbol))
            return entry.st_value;
    fail_msg("%s has no symbol %s", name, symbol);
    return 0;
}

void expect_name(const char *row, const char *found, const char *expected)
{
    if (g_strcmp0(found, expected) != 0)
        fail_msg("%s: found %s, expected %s", row, found ? found : "no name",
                 expected ? expected : "no name");
}
