// What each processor's part of the disassembler works on.
#pragma once

#include "harness/code/image.h"

#include <capstone/capstone.h>
#include <string.h>

typedef struct {
    const Image *image;
    Routine *routine;
    bool saved_frame_pointer; // it has just been pushed, or stored beside the return address
    bool has_frame_pointer;
    bool touches_record;
    uint64_t frame_size;
    GArray *pages, *offsets; // of uint64_t: on arm64, any two may add up to an address
} Decoding;

#define DECODE_ANY_SIZE UINT32_MAX // for a frame whose size is computed

void decode_x86(Decoding *decoding, const cs_insn *decoded, Instruction *instruction);
void decode_arm64(Decoding *decoding, const cs_insn *decoded, Instruction *instruction);

static inline bool decode_is_in_group(const cs_insn *decoded, cs_group_type group)
{
    return memchr(decoded->detail->groups, group, decoded->detail->groups_count);
}
