#include "bpf/sampling/bpf_loader.h"

#include <errno.h>
#include <string.h>

#include <bpf/skel_internal.h>

enum {
    MAX_PARTS = 16, // maps, and programs too
    LOG_SIZE = 16 << 20,
};

static void close_fd(gpointer fd)
{
    close(GPOINTER_TO_INT(fd));
}

// The loader writes a descriptor for each map, and then for each program, behind its context.
static GHashTable *collect_fds(const struct bpf_object *object,
                               const struct bpf_loader_ctx *context)
{
    GHashTable *loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_fd);
    const struct bpf_map_desc *map_result = (const void *)(context + 1);
    for (struct bpf_map *map = NULL; (map = bpf_object__next_map(object, map)); map_result++)
        g_hash_table_insert(loaded, g_strdup(bpf_map__name(map)),
                            GINT_TO_POINTER(map_result->map_fd));
    const struct bpf_prog_desc *result = (const void *)map_result;
    for (struct bpf_program *program = NULL; (program = bpf_object__next_program(object, program));
         result++)
        g_hash_table_insert(loaded, g_strdup(bpf_program__name(program)),
                            GINT_TO_POINTER(result->prog_fd));
    return loaded;
}

GHashTable *bpf_loader_load(struct bpf_object *object)
{
    LIBBPF_OPTS(gen_loader_opts, loader);
    if (bpf_object__gen_loader(object, &loader) != 0 || bpf_object__load(object) != 0)
        return NULL;
    struct {
        struct bpf_loader_ctx context;
        struct bpf_map_desc results[2 * MAX_PARTS];
    } room = {.context.sz = sizeof room};
    char *log = g_getenv("FLAMETEST_BPF_LOG") ? g_malloc0(LOG_SIZE) : NULL;
    if (log) {
        room.context.log_level = 1;
        room.context.log_size = LOG_SIZE;
        room.context.log_buf = (uintptr_t)log;
    }
    struct bpf_load_and_run_opts run = {.ctx = &room.context,
                                        .data = loader.data,
                                        .data_sz = loader.data_sz,
                                        .insns = loader.insns,
                                        .insns_sz = loader.insns_sz};
    int result = bpf_load_and_run(&run);
    if (log && result != 0)
        g_printerr("%s", log);
    g_free(log);
    errno = -result;
    return result == 0 ? collect_fds(object, &room.context) : NULL;
}

int bpf_loader_fd(GHashTable *loaded, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(loaded, name));
}
