// Four libraries pose as .NET. Their records of generated code are a list that leads back to
// itself, a ring of blocks of stubs, a tree whose every branch is its root, and of an absurd size.
// part list.so:
// part described.so:
#include <flametest/workload.h>

// The runtime's table of its variables for debuggers, as in .NET 7 and later.
enum {
    CODE_RANGES_SLOT = 0,
    STUB_MANAGER_SLOT = 10,
    SLOTS = 32
};

#ifdef PART_LIBRARY
const void *g_dacTable[SLOTS];

// A profiler may pass over a library that has no code.
FT_FRAME void spin_in_forged_dotnet(unsigned long rounds)
{
    FT_SPIN(rounds);
}

#ifdef PART_DESCRIBED
// No allocation of this size succeeds, so a profiler that tries does not starve the machine.
static const char sizes[] = "{\"types\": {\"RangeSection\": {\"!\": 72057594037927936}}}";

const struct {
    char magic[8];
    uint32_t flags, size;
    const char *text;
    uint64_t rest[2];
} DotNetRuntimeContractDescriptor = {"DNCCDAC", 1, sizeof sizes - 1, sizes, {0}};
#endif
#else
#include "impostor.h"

enum {
    BRANCHES = 256,
    FORGERIES = 4
};

// These have the runtime's layout on a 64-bit machine, as far as profilers read them.
static const struct Section {
    uint64_t head[3];
    const struct Section *next;
    uint64_t rest[4];
} section = {.next = &section}, *const first_section = &section, *const no_section = NULL;

static struct {
    uint64_t head[3];
    struct Block {
        const void *ranges[10][3];
        const struct Block *next;
    } block;
} stubs;

static const void *const stub_manager = &stubs, *tree[BRANCHES];

static void (*spins[FORGERIES])(unsigned long rounds);

FT_SPINNER(spin_beside_forged_dotnet)

// The folder's name is the version.
static const void **load_forgery(const char *part, const char *version, const void *code_ranges)
{
    static int loaded;
    void *library = load_impostor(part, version, "libcoreclr.so");
    spins[loaded++] = ft_dlsym(library, "spin_in_forged_dotnet");
    if (strcmp(part, "described.so") == 0)
        ft_dlsym(library, "DotNetRuntimeContractDescriptor"); // or the case is broken
    const void **table = ft_dlsym(library, "g_dacTable");
    FT_PROVE(!table[CODE_RANGES_SLOT], "two libraries share a table");
    table[CODE_RANGES_SLOT] = code_ranges;
    return table;
}

static void tie_knots(void)
{
    for (int i = 0; i < BRANCHES; i++)
        tree[i] = tree;
    for (size_t i = 0; i < sizeof stubs.block.ranges / sizeof *stubs.block.ranges; i++) {
        const void **range = stubs.block.ranges[i];
        range[0] = range[2] = &stubs; // its start and its owner
        range[1] = &stubs.block;
    }
    stubs.block.next = &stubs.block;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    tie_knots();
    load_forgery("list.so", "7.0.0", &first_section);
    load_forgery("list.so", "7.0.1", &no_section)[STUB_MANAGER_SLOT] = &stub_manager;
    load_forgery("list.so", "8.0.0", tree);
    load_forgery("described.so", "10.0.0", tree);
    ft_gate();
    FT_PHASE_SHARE ("posing", 0.5, rounds) {
        for (int i = 0; i < FORGERIES; i++)
            spins[i](rounds);
    }
    FT_PHASE ("ordinary", rounds)
        spin_beside_forged_dotnet(rounds);
    ft_finish();
}
#endif
