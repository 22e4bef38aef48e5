// Three libraries pose as HotSpot. The tables in which it describes itself have a huge stride in
// one, a stride of 0 in the next, and in the last no end before memory that cannot be read.
// part jvm.so:
#include <flametest/workload.h>

typedef struct {
    const char *type, *field;
    uint64_t number;
    void *address;
} Entry;

#ifdef PART_LIBRARY
const Entry *gHotSpotVMStructs, *gHotSpotVMTypes;
uint64_t gHotSpotVMStructEntryArrayStride, gHotSpotVMTypeEntryArrayStride;
uint64_t gHotSpotVMStructEntryTypeNameOffset = offsetof(Entry, type);
uint64_t gHotSpotVMStructEntryFieldNameOffset = offsetof(Entry, field);
uint64_t gHotSpotVMStructEntryOffsetOffset = offsetof(Entry, number);
uint64_t gHotSpotVMStructEntryAddressOffset = offsetof(Entry, address);
uint64_t gHotSpotVMTypeEntryTypeNameOffset = offsetof(Entry, type);
uint64_t gHotSpotVMTypeEntrySizeOffset = offsetof(Entry, number);

void describe_self(const Entry *table, uint64_t stride)
{
    gHotSpotVMStructs = gHotSpotVMTypes = table;
    gHotSpotVMStructEntryArrayStride = gHotSpotVMTypeEntryArrayStride = stride;
}

FT_FRAME void spin_in_forged_jvm(unsigned long rounds)
{
    FT_SPIN(rounds);
}
#else
#include "impostor.h"

#include <sys/mman.h>

// No allocation of this size succeeds, so a profiler that tries does not starve the machine.
#define ABSURD_SIZE (UINT64_C(1) << 56)

enum {
    TABLE_BYTES = 65536,
    FORGERIES = 3
};

typedef void Work(unsigned long rounds);

FT_SPINNER(spin_beside_forged_jvm)

static const Entry *table_without_end(void)
{
    Entry *table = mmap(NULL, 2 * TABLE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FT_CHECK(table != MAP_FAILED && mprotect(table, TABLE_BYTES, PROT_READ | PROT_WRITE) == 0);
    for (size_t i = 0; i < TABLE_BYTES / sizeof *table; i++)
        table[i] = (Entry){"Method", "_constMethod", ABSURD_SIZE, NULL};
    return table;
}

static Work *load_forgery(const char *folder, const Entry *table, uint64_t stride)
{
    void *library = load_impostor("jvm.so", folder, "libjvm.so");
    void (*describe)(const Entry *table, uint64_t stride) = ft_dlsym(library, "describe_self");
    describe(table, stride);
    FT_PROVE(*(const Entry **)ft_dlsym(library, "gHotSpotVMTypes") == table,
             "the library does not export the forged table");
    return ft_dlsym(library, "spin_in_forged_jvm");
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    const Entry *table = table_without_end();
    Work *spins[FORGERIES] = {load_forgery("huge-stride", table, ABSURD_SIZE),
                              load_forgery("no-stride", table, 0),
                              load_forgery("no-end", table, sizeof *table)};
    ft_gate();
    FT_PHASE ("posing", rounds) {
        for (int i = 0; i < FORGERIES; i++)
            spins[i](rounds);
    }
    FT_PHASE ("ordinary", rounds)
        spin_beside_forged_jvm(rounds);
    ft_finish();
}
#endif
