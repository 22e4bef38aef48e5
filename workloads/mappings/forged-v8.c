// A library poses as Node, and generated code runs in frames of forged functions. The name and the
// script of each are a string that never ends: a sum that is its own first part, a forwarder to
// itself, a sum that doubles 64 times, and 4 GiB of letters. The tables of lines have absurd sizes.
// part node.so:
#include <flametest/workload.h>

enum {
    FLAT_STRING = 0x08,
    SUM_STRING = 0x09,
    FORWARDING_STRING = 0x0d,
    FIRST_OTHER_TYPE = 0x80,
    ARRAY_TYPE,
    SCRIPT_TYPE,
    SHARED_TYPE,
    UNUSED_TYPE,
    FUNCTION_TYPE
};

typedef struct {
    uint64_t head, type;
} Map;

// One layout serves all the types. A field that points at an object has its lowest bit set.
typedef struct {
    uintptr_t map, length, first, second, third, unused;
} Object;

#ifdef PART_LIBRARY
// V8 describes its layout to debuggers in constants with these names.
#define CONSTANT(name, value) const int v8dbg_##name = value
#define TYPE(name, value) CONSTANT(type_##name, value)
#define FIELD(name, field) CONSTANT(class_##name, offsetof(Object, field))

const int major_version __asm__("_ZN2v88internal7Version6major_E") = 11;
const int minor_version __asm__("_ZN2v88internal7Version6minor_E") = 3;
const int build_version __asm__("_ZN2v88internal7Version6build_E") = 244;
void default_snapshot(void) __asm__("_ZN2v88internal8Snapshot19DefaultSnapshotBlobEv");
void default_snapshot(void)
{
}

CONSTANT(HeapObjectTag, 1);
CONSTANT(HeapObjectTagMask, 3);
CONSTANT(SmiTagMask, 1);
CONSTANT(SmiShiftSize, 31);
CONSTANT(FirstNonstringType, FIRST_OTHER_TYPE);
CONSTANT(StringEncodingMask, 8);
CONSTANT(OneByteStringTag, 8);
CONSTANT(StringRepresentationMask, 7);
CONSTANT(ConsStringTag, 1);
CONSTANT(SlicedStringTag, 3);
CONSTANT(ThinStringTag, 5);
CONSTANT(off_fp_context, -8);
CONSTANT(off_fp_function, -16);
CONSTANT(scopeinfo_idx_ncontextlocals, 2);
CONSTANT(scopeinfo_idx_first_vars, 3);
TYPE(FixedArray__FIXED_ARRAY_TYPE, ARRAY_TYPE);
TYPE(JSFunction__JS_FUNCTION_TYPE, FUNCTION_TYPE);
TYPE(Script__SCRIPT_TYPE, SCRIPT_TYPE);
TYPE(SharedFunctionInfo__SHARED_FUNCTION_INFO_TYPE, SHARED_TYPE);
TYPE(ByteArray__BYTE_ARRAY_TYPE, UNUSED_TYPE);
TYPE(BytecodeArray__BYTECODE_ARRAY_TYPE, UNUSED_TYPE);
TYPE(Code__CODE_TYPE, UNUSED_TYPE);
TYPE(Map__MAP_TYPE, UNUSED_TYPE);
TYPE(ScopeInfo__SCOPE_INFO_TYPE, UNUSED_TYPE);
TYPE(WeakFixedArray__WEAK_FIXED_ARRAY_TYPE, UNUSED_TYPE);
CONSTANT(class_Map__instance_type__uint16_t, offsetof(Map, type));
FIELD(FixedArrayBase__length__SMI, length);
FIELD(FixedArray__data__uintptr_t, first);
FIELD(String__length__int32_t, length);
FIELD(SeqOneByteString__chars__char, first);
FIELD(SeqTwoByteString__chars__char, first);
FIELD(ConsString__first__String, first);
FIELD(ConsString__second__String, second);
FIELD(ThinString__actual__String, first);
FIELD(JSFunction__shared__SharedFunctionInfo, first);
FIELD(JSFunction__code__Code, unused);
FIELD(Code__source_position_table__ByteArray, unused);
FIELD(SharedFunctionInfo__name_or_scope_info__Object, first);
FIELD(SharedFunctionInfo__script_or_debug_info__HeapObject, second);
FIELD(Script__source__Object, first);
FIELD(Script__name__Object, second);
FIELD(Script__line_ends__Object, third);
#else
#include "../jit/generated.h"
#include "impostor.h"

enum {
    DOUBLINGS = 64,
    FORGERIES = 4,
    MOST_OBJECTS = 128
};

typedef void Script(Leaf *leaf, unsigned long rounds, uintptr_t function);

extern const char script_code[], script_code_end[];

FT_SPINNER(spin_under_forged_function)
FT_SPINNER(spin_beside_forged_v8)

static Object *make(uint64_t type, Object fields)
{
    static Map maps[MOST_OBJECTS];
    static Object objects[MOST_OBJECTS];
    static int made;
    FT_PROVE(made < MOST_OBJECTS, "there are too many objects");
    maps[made].type = type;
    fields.map = (uintptr_t)&maps[made] | 1;
    objects[made] = fields;
    return &objects[made++];
}

static uintptr_t tagged(const Object *object)
{
    return (uintptr_t)object | 1;
}

static uintptr_t string_inside_itself(uint64_t type)
{
    Object *string = make(type, (Object){.length = 1});
    return string->first = string->second = tagged(string);
}

// Its leaves are empty, so a limit on the letters does not end the walk.
static uintptr_t doubling_string(void)
{
    uintptr_t half = tagged(make(FLAT_STRING, (Object){0}));
    for (int i = 0; i < DOUBLINGS; i++)
        half = tagged(make(SUM_STRING, (Object){.first = half, .second = half}));
    return half;
}

static uintptr_t function_of(uintptr_t text)
{
    // In 32 bits, the size of this many entries wraps round to that of none.
    uintptr_t lines = tagged(make(ARRAY_TYPE, (Object){.length = UINT64_C(1) << (29 + 32)}));
    uintptr_t script =
        tagged(make(SCRIPT_TYPE, (Object){.first = text, .second = text, .third = lines}));
    uintptr_t shared = tagged(make(SHARED_TYPE, (Object){.first = text, .second = script}));
    return tagged(make(FUNCTION_TYPE, (Object){.first = shared}));
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *library = load_impostor("node.so", "lib", "libnode.so");
    FT_PROVE(*(const int *)ft_dlsym(library, "v8dbg_type_Script__SCRIPT_TYPE") == SCRIPT_TYPE,
             "the library does not describe the forged objects");
    const uintptr_t functions[FORGERIES] = {
        function_of(string_inside_itself(SUM_STRING)),
        function_of(string_inside_itself(FORWARDING_STRING)), function_of(doubling_string()),
        function_of(tagged(make(FLAT_STRING, (Object){.length = UINT32_MAX})))};
    Script *run = place_code(script_code, (uintptr_t)script_code_end - (uintptr_t)script_code);
    ft_gate();
    FT_PHASE ("posing", rounds) {
        for (int i = 0; i < FORGERIES; i++)
            run(spin_under_forged_function, rounds, functions[i]);
    }
    FT_PHASE ("ordinary", rounds)
        spin_beside_forged_v8(rounds);
    ft_finish();
}
#endif
