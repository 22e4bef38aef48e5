// Disassembles the workload's routines: where each instruction leads, which addresses it takes,
// and what kind of frame it makes.
#pragma once

#include "harness/code/image.h"

#include <capstone/capstone.h>

// Fills in the instructions of each routine that has a function, and adds to that one's traits.
// A function that cannot be decoded becomes opaque.
void decode_routines(const Image *image);

// ---- For the processors' parts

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

bool decode_is_in_group(const cs_insn *decoded, cs_group_type group);
