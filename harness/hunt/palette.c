#include "harness/hunt/palette.h"

#include "harness/suite/builds.h"

static GStrv members_of(const Builds *builds, const char *group, GError **error)
{
    return builds_expand(builds, (const char *[]){group, NULL}, error);
}

static bool is_in(const Builds *builds, const char *group, const char *name)
{
    g_auto(GStrv) members = members_of(builds, group, NULL);
    return members && g_strv_contains((const char *const *)members, name);
}

Palette *palette_load(const char *builds_path, unsigned lacks, bool is_x86_64, GError **error)
{
    g_autoptr(Builds) builds = builds_load(builds_path, error);
    g_auto(GStrv) names = builds ? members_of(builds, "all", error) : NULL;
    if (!names)
        return NULL;
    unsigned count = 1 + g_strv_length(names);
    Palette *palette = g_malloc0(sizeof *palette + count * sizeof(PaletteBuild));
    *palette = (Palette){lacks, is_x86_64, count};
    palette->builds[0].is_native = true;
    for (unsigned i = 1; i < count; i++) {
        const char *name = names[i - 1];
        palette->builds[i] = (PaletteBuild){
            .name = g_strdup(name),
            .needs = builds_needs(builds, name),
            .is_native = is_in(builds, "native", name),
            .is_static = is_in(builds, "static", name),
            .is_musl = is_in(builds, "musl", name),
            .is_32_bit = is_in(builds, "32-bit", name),
            .is_unoptimised = g_str_has_suffix(name, "-O0"),
        };
    }
    return palette;
}

void palette_free(Palette *palette)
{
    for (unsigned i = 0; palette && i < palette->build_count; i++)
        g_free(palette->builds[i].name);
    g_free(palette);
}
