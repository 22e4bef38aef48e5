#include "harness/code/decode.h"

#include "harness/code/decoding.h"

#include <string.h>

// Profilers that copy the stack take 8 KiB or more, and a few frames may add up to that.
enum {
    LARGE_FRAME_BYTES = 2048
};

typedef struct {
    GElf_Half machine;
    cs_arch arch;
    cs_mode mode;
    void (*decode)(Decoding *decoding, const cs_insn *decoded, Instruction *instruction);
    size_t width; // of every instruction; 0 if it varies
} Processor;

static const Processor processors[] = {
    {EM_X86_64, CS_ARCH_X86, CS_MODE_64, decode_x86, 0},
    {EM_386, CS_ARCH_X86, CS_MODE_32, decode_x86, 0},
    {EM_AARCH64, CS_ARCH_ARM64, CS_MODE_ARM, decode_arm64, 4},
};

static void note_traits(const Decoding *decoding)
{
    const Routine *routine = decoding->routine;
    unsigned *traits = &routine->function->traits;
    // A cold part runs in the frame that its function made.
    if (!decoding->has_frame_pointer && !strstr(routine->name, ".cold"))
        *traits |= CODE_NO_FRAME_POINTER;
    if (decoding->touches_record)
        *traits |= CODE_IRREGULAR;
    if (decoding->frame_size >= LARGE_FRAME_BYTES)
        *traits |= CODE_LARGE_FRAME;
    for (guint i = 0; i < decoding->pages->len; i++)
        for (guint j = 0; j < decoding->offsets->len; j++)
            image_note_pointer(decoding->image, g_array_index(decoding->pages, uint64_t, i) +
                                                    g_array_index(decoding->offsets, uint64_t, j));
}

static bool decode_routine(const Image *image, Routine *routine, const Processor *processor,
                           csh handle, cs_insn *decoded)
{
    const uint8_t *bytes = image_code(image, routine->start, routine->end);
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Decoding decoding = {image, routine, .pages = pages, .offsets = offsets};
    size_t left = routine->end - routine->start;
    for (uint64_t address = routine->start; bytes && left > 0;) {
        Instruction instruction = {.address = address};
        if (cs_disasm_iter(handle, &bytes, &left, &address, decoded)) {
            processor->decode(&decoding, decoded, &instruction);
        } else if (processor->width && left >= processor->width) {
            // One that is newer than the disassembler, such as an atomic or a pointer's signing.
            bytes += processor->width, address += processor->width, left -= processor->width;
        } else {
            return false;
        }
        Routine *callee = instruction.target ? image_routine_at(image, instruction.target) : NULL;
        instruction.callee = callee && callee->function ? callee : NULL;
        g_array_append_val(routine->instructions, instruction);
    }
    note_traits(&decoding);
    return bytes != NULL;
}

void decode_routines(const Image *image)
{
    const Processor *processor = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(processors); i++)
        if (processors[i].machine == image->machine)
            processor = &processors[i];
    csh handle = 0;
    cs_insn *decoded = NULL;
    if (processor && cs_open(processor->arch, processor->mode, &handle) == CS_ERR_OK) {
        cs_option(handle, CS_OPT_DETAIL, CS_OPT_ON);
        decoded = cs_malloc(handle);
    }
    bool all_were_read = true;
    for (guint i = 0; i < image->routines->len; i++) {
        Routine *routine = image->routines->pdata[i];
        if (routine->function &&
            !(decoded && decode_routine(image, routine, processor, handle, decoded))) {
            routine->function->traits |= CODE_OPAQUE;
            all_were_read = false;
        }
    }
    // What was not read may call any function of the file.
    for (guint i = 0; !all_were_read && i < image->routines->len; i++)
        image_note_pointer(image, ((const Routine *)image->routines->pdata[i])->start);
    if (decoded) {
        cs_free(decoded, 1);
        cs_close(&handle);
    }
}
