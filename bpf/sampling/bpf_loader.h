// Loads a BPF object through libbpf's generated loader, which leaves CO-RE relocation to the
// kernel. The ordinary way reads and indexes all of the kernel's types first, which doubles the
// CPU time that the profiler takes to start.
#pragma once

#include <bpf/libbpf.h>
#include <glib.h>

// The descriptors of the object's maps and programs by name, which bpf_loader_fd() looks up.
// Freeing the table closes them. NULL with errno on failure.
GHashTable *bpf_loader_load(struct bpf_object *object);

int bpf_loader_fd(GHashTable *loaded, const char *name);
