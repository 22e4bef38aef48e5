// Unwind rules from SFrame, versions 1 and 2: a compact table that gives the CFA, the return
// address and the frame pointer, and nothing about other registers.
#pragma once

#include "bpf/unwind/arch.h"

typedef struct {
    const uint8_t *bytes; // NULL if there is none
    size_t size;
    uint64_t address;
} SFrameSection;

// False if nothing describes the address. The section may be damaged.
bool sframe_rule(const SFrameSection *section, const Arch *arch, uint64_t address, Rule *rule);
