// What all parts of the BPF program use.
#pragma once

#include "bpf/shared.h"

#include <linux/bpf.h>
#include <stdbool.h>

#include <bpf/bpf_helpers.h>

struct {
    __uint(type, BPF_MAP_TYPE_RINGBUF); // user space sets its size
} records SEC(".maps");

static __u64 read_user_word(__u64 address)
{
    __u64 word = 0;
    bpf_probe_read_user(&word, sizeof word, (void *)address);
    return word;
}
