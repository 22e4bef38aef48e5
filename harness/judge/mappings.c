// Whether a profile's addresses could be named offline: its build ids lead to the right files, and
// its mappings to the right places in them. Only the workload's own files are held against it. Any
// other may have been deleted or replaced, or be another file in the workload's mount namespace.
#include "harness/judge/value_aspects.h"

#include <inttypes.h>
#include <string.h>

// An address from here on is where code ran. A lower one may be an address within its ELF file.
#define FIRST_RUN_TIME_ADDRESS (UINT64_C(1) << 32)

enum {
    SHORTEST_ID_DIGITS = 8
};

// From the worst to the best.
typedef enum {
    PLACE_UNTOLD,
    PLACE_OUTSIDE_MAPPING,
    PLACE_OUTSIDE_CODE,
    PLACE_OUTSIDE_FUNCTION,
    PLACE_POSSIBLE,
    PLACE_IN_FUNCTION,
} Place;

typedef struct {
    GPtrArray *files; // of CodeFile: those that it can be
    bool leads_to_a_function;
    bool has_id, lacks_id; // the file has a build id, and the profile gives it or does not
} Mapping;

typedef struct {
    const Round *round;
    Inspection *inspection;
    const GPtrArray *files; // the workload's
    bool are_of_this_run;
    GHashTable *in_main;  // a set of the Modules that the main process has frames in
    GHashTable *mappings; // from a Module to its Mapping
    GHashTable *places;   // from a Frame to its Place
} Mappings;

static void mapping_free(gpointer data)
{
    g_ptr_array_unref(((Mapping *)data)->files);
    g_free(data);
}

static void note_modules_of_main(const Mappings *mappings, const GPtrArray *stacks)
{
    for (guint i = 0; i < stacks->len; i++) {
        const Stack *stack = stacks->pdata[i];
        uint32_t depth = round_is_of_main_process(mappings->round, stack) ? stack->depth : 0;
        while (depth-- > 0)
            if (stack->frames[depth]->module)
                g_hash_table_add(mappings->in_main, (gpointer)stack->frames[depth]->module);
    }
}

// Whether the file is in the profile as another module of this name.
static bool has_namesake(const Mappings *mappings, const Module *module, const CodeFile *file)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, mappings->in_main);
    for (gpointer key; g_hash_table_iter_next(&all, &key, NULL);) {
        const Module *other = key;
        if (other->build_id && g_str_equal(other->path, module->path) &&
            code_file_has_id(file, other->build_id))
            return !module->build_id || !code_file_has_id(file, module->build_id);
    }
    return false;
}

// Agents give base names only, which a file in another folder can have too. A child may run such a
// file, and the main process may turn into it.
static bool has_path(const Mappings *mappings, const CodeFile *file, const Module *module)
{
    const char *slash = strrchr(file->path, '/');
    if (!slash || strchr(module->path, '/'))
        return g_str_equal(module->path, file->path);
    return g_str_equal(module->path, slash + 1) &&
           g_hash_table_contains(mappings->in_main, module) &&
           !has_namesake(mappings, module, file);
}

// For an id that none of the files has.
static void inspect_strange_id(const Mappings *mappings, const Module *module, const CodeFile *file)
{
    size_t digits = strlen(module->build_id);
    if (!file->build_id || strspn(module->build_id, G_CSET_DIGITS "abcdefABCDEF") != digits)
        return;
    bool is_cut = digits >= SHORTEST_ID_DIGITS &&
                  g_ascii_strncasecmp(module->build_id, file->build_id, digits) == 0;
    if (is_cut || (mappings->are_of_this_run && has_path(mappings, file, module)))
        inspection_wrong(mappings->inspection, "the build id of %s is given as %.80s, but is %s",
                         file->path, module->build_id, file->build_id);
}

// A path leaves all files open, because the workload may have mounted one over another.
static GPtrArray *files_of_module(const Mappings *mappings, const Module *module)
{
    GPtrArray *found = g_ptr_array_new();
    bool is_own_path = false;
    for (guint i = 0; i < mappings->files->len; i++) {
        CodeFile *file = mappings->files->pdata[i];
        is_own_path |= has_path(mappings, file, module);
        if (!module->build_id || code_file_has_id(file, module->build_id))
            g_ptr_array_add(found, file);
    }
    if (!module->build_id && !(is_own_path && mappings->are_of_this_run))
        g_ptr_array_set_size(found, 0);
    for (guint i = 0; module->build_id && found->len == 0 && i < mappings->files->len; i++)
        inspect_strange_id(mappings, module, mappings->files->pdata[i]);
    return found;
}

// A hash in its place finds no debug file.
static void note_id(const Mappings *mappings, const Module *module, Mapping *mapping)
{
    for (guint i = 0; i < mapping->files->len; i++) {
        const CodeFile *file = mapping->files->pdata[i];
        mapping->has_id |= module->build_id && code_file_has_build_id(file, module->build_id);
        mapping->lacks_id |=
            file->build_id && (module->build_id || has_path(mappings, file, module));
    }
    mapping->lacks_id &= !mapping->has_id;
    if (mapping->has_id)
        inspection_owe(mappings->inspection);
}

static Mapping *mapping_of(const Mappings *mappings, const Module *module)
{
    Mapping *mapping = g_hash_table_lookup(mappings->mappings, module);
    if (!mapping) {
        mapping = g_new0(Mapping, 1);
        mapping->files = files_of_module(mappings, module);
        note_id(mappings, module, mapping);
        g_hash_table_insert(mappings->mappings, (gpointer)module, mapping);
    }
    return mapping;
}

static bool is_own_function(const Mappings *mappings, const char *name)
{
    for (guint i = 0; i < mappings->files->len; i++)
        if (code_file_has_function(mappings->files->pdata[i], name))
            return true;
    return false;
}

static Place place_at(const Mappings *mappings, const Frame *frame, const CodeFile *file,
                      uint64_t elf_address)
{
    if (!code_file_has_code_at(file, elf_address))
        return PLACE_OUTSIDE_CODE;
    if (!frame->function || (frame->flags & FRAME_NAMED_BY_US) ||
        g_hash_table_size(file->functions) == 0 || !is_own_function(mappings, frame->function))
        return PLACE_POSSIBLE;
    return code_file_has_function_at(file, frame->function, elf_address) ? PLACE_IN_FUNCTION
                                                                         : PLACE_OUTSIDE_FUNCTION;
}

static Place place_at_offset(const Mappings *mappings, const Frame *frame, const CodeFile *file,
                             uint64_t offset)
{
    uint64_t elf_address;
    return code_file_address_of_offset(file, offset, &elf_address)
               ? place_at(mappings, frame, file, elf_address)
               : PLACE_OUTSIDE_CODE;
}

static bool has_range(const Module *module)
{
    return module->start != 0 || module->limit != 0;
}

// A return address can be the limit itself.
static bool is_in_range(const Frame *frame)
{
    return frame->address >= frame->module->start && frame->address <= frame->module->limit;
}

static uint64_t offset_of(const Frame *frame)
{
    return frame->address - frame->module->start + frame->module->file_offset;
}

// Agents give the address within the ELF file, with any range or with none.
static Place place_in_file(const Mappings *mappings, const Frame *frame, const CodeFile *file)
{
    if (mappings->round->evidence->profile->addresses == ADDRESS_FROM_SEGMENT)
        return place_at(mappings, frame, file, file->first_address + frame->address);
    if (is_in_range(frame))
        return place_at_offset(mappings, frame, file, offset_of(frame));
    Place place = place_at(mappings, frame, file, frame->address);
    if (has_range(frame->module))
        return place == PLACE_OUTSIDE_CODE ? PLACE_OUTSIDE_MAPPING : place;
    Place by_offset = place_at_offset(mappings, frame, file, frame->address);
    place = MAX(place, by_offset);
    return place == PLACE_OUTSIDE_CODE ? PLACE_UNTOLD : place;
}

static Place place_in_unknown_file(const Frame *frame)
{
    if (is_in_range(frame))
        return PLACE_POSSIBLE;
    return has_range(frame->module) && frame->address >= FIRST_RUN_TIME_ADDRESS
               ? PLACE_OUTSIDE_MAPPING
               : PLACE_UNTOLD;
}

static void locate_frame(const Mappings *mappings, const Frame *frame)
{
    if (!frame->module || (frame->flags & (FRAME_KERNEL | FRAME_ERROR | FRAME_INLINED)) ||
        g_hash_table_contains(mappings->places, frame))
        return;
    Mapping *mapping = mapping_of(mappings, frame->module);
    if (frame->address == 0)
        return;
    Place best = mapping->files->len == 0 ? place_in_unknown_file(frame) : PLACE_UNTOLD;
    for (guint i = 0; i < mapping->files->len; i++) {
        Place place = place_in_file(mappings, frame, mapping->files->pdata[i]);
        best = MAX(best, place);
    }
    mapping->leads_to_a_function |= best == PLACE_IN_FUNCTION;
    g_hash_table_insert(mappings->places, (gpointer)frame, GINT_TO_POINTER(best));
}

// A mapping that leads to any of its functions is right. A frame that it does not lead to has a
// wrong name, which is for other checks to say.
static Place place_of(const Mappings *mappings, const Frame *frame)
{
    Place place = GPOINTER_TO_INT(g_hash_table_lookup(mappings->places, frame));
    return place == PLACE_OUTSIDE_FUNCTION &&
                   mapping_of(mappings, frame->module)->leads_to_a_function
               ? PLACE_POSSIBLE
               : place;
}

static void report_frame(const Mappings *mappings, const Stack *stack, uint32_t index, Place place)
{
    const Frame *frame = stack->frames[index];
    const Module *module = frame->module;
    if (place == PLACE_OUTSIDE_MAPPING)
        inspection_faulty(mappings->inspection, stack, (int)index,
                          "its address 0x%" PRIx64 " is outside its mapping, 0x%" PRIx64
                          " to 0x%" PRIx64,
                          frame->address, module->start, module->limit);
    else
        inspection_faulty(mappings->inspection, stack, (int)index,
                          "its mapping puts it at 0x%" PRIx64 " in the file%s, where %s",
                          is_in_range(frame) ? offset_of(frame) : frame->address,
                          module->build_id ? " of that build id" : "",
                          place == PLACE_OUTSIDE_CODE ? "there is no code"
                                                      : "this function is not");
}

static void inspect_ids(const Mappings *mappings, const Stack *stack)
{
    int lacking = -1;
    bool has_id = false;
    for (uint32_t i = 0; i < stack->depth; i++) {
        const Mapping *mapping = g_hash_table_lookup(mappings->mappings, stack->frames[i]->module);
        has_id |= mapping && mapping->has_id;
        lacking = mapping && mapping->lacks_id ? (int)i : lacking;
    }
    if (has_id || lacking >= 0)
        inspection_gift(mappings->inspection, stack, lacking);
}

static void inspect_stack(const Mappings *mappings, const Stack *stack)
{
    bool is_told = false;
    for (uint32_t i = stack->depth; i-- > 0;) {
        Place place = place_of(mappings, stack->frames[i]);
        if (place != PLACE_UNTOLD && place < PLACE_POSSIBLE) {
            report_frame(mappings, stack, i, place);
            return;
        }
        is_told |= place != PLACE_UNTOLD;
    }
    if (!is_told)
        return;
    inspection_sound(mappings->inspection, stack);
    inspection_right(mappings->inspection, "no frame has a wrong mapping");
}

static void inspect(const Round *round, Inspection *inspection)
{
    const Evidence *evidence = round->evidence;
    AddressKind addresses = evidence->profile->addresses;
    if (addresses != ADDRESS_IN_MAPPING && addresses != ADDRESS_FROM_SEGMENT) {
        inspection_cannot(inspection, RESULT_UNSUPPORTED,
                          "this profile's format holds no mappings");
        return;
    }
    inspection_cannot(inspection, RESULT_SKIP, "no frame has an address and a mapping to judge");
    g_autoptr(GPtrArray) no_files = g_ptr_array_new();
    const GPtrArray *files =
        evidence->code && evidence->code->files ? evidence->code->files : no_files;
    bool is_the_truths_program =
        files->len > 0 && evidence->truth &&
        evidence->truth->program_mtime_ns == ((const CodeFile *)files->pdata[0])->mtime_ns;
    g_autoptr(GHashTable) by_module = g_hash_table_new_full(NULL, NULL, NULL, mapping_free);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) in_main = g_hash_table_new(NULL, NULL);
    Mappings mappings = {
        .round = round,
        .inspection = inspection,
        .files = files,
        .are_of_this_run = evidence->events.watched || is_the_truths_program,
        .in_main = in_main,
        .mappings = by_module,
        .places = places,
    };
    note_modules_of_main(&mappings, round->warm_up);
    note_modules_of_main(&mappings, round->stacks);
    for (guint i = 0; i < round->stacks->len; i++) {
        const Stack *stack = round->stacks->pdata[i];
        for (uint32_t j = 0; j < stack->depth; j++)
            locate_frame(&mappings, stack->frames[j]);
    }
    for (guint i = 0; i < round->stacks->len; i++) {
        inspect_stack(&mappings, round->stacks->pdata[i]);
        inspect_ids(&mappings, round->stacks->pdata[i]);
    }
}

const Aspect mappings_aspect = {
    .name = "profile/mappings",
    .rule = "each frame lies in its mapping, whose build id and offset are those of its file",
    .cause =
        "The mapping is that of another file, or its offset is not that of its first byte, or "
        "its build id is cut short. A server that names these addresses will name them wrongly.",
    .gift = {"GNU build id", "a profiler that gives the build id of one file gives that of each",
             "The id may be in any note of any PT_NOTE, or only in the section .note.gnu.build-id. "
             "A hash in its place finds no debug file."},
    .needs = ABILITY_MODULES,
    .inspect = inspect,
};
