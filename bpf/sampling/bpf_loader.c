#include "bpf/sampling/bpf_loader.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    CONTEXT_WORDS = 256, // ample for the descriptors of 32 maps and 32 programs
};

static void close_fd(gpointer fd)
{
    close(GPOINTER_TO_INT(fd));
}

// The generated loader is itself a BPF program, which finds its data in its first map.
static int run_loader(const struct gen_loader_opts *loader, int context[CONTEXT_WORDS])
{
    int data_fd = bpf_map_create(BPF_MAP_TYPE_ARRAY, NULL, sizeof(int), loader->data_sz, 1, NULL);
    if (data_fd < 0)
        return data_fd;
    int status = bpf_map_update_elem(data_fd, &(int){0}, loader->data, BPF_ANY);
    LIBBPF_OPTS(bpf_prog_load_opts, load, .fd_array = &data_fd, .prog_flags = BPF_F_SLEEPABLE);
    if (status == 0)
        status = bpf_prog_load(BPF_PROG_TYPE_SYSCALL, NULL, "Dual BSD/GPL",
                               (const struct bpf_insn *)loader->insns,
                               loader->insns_sz / sizeof(struct bpf_insn), &load);
    if (status >= 0) {
        int loader_fd = status;
        LIBBPF_OPTS(bpf_test_run_opts, run, .ctx_in = context,
                    .ctx_size_in = CONTEXT_WORDS * sizeof *context);
        status = bpf_prog_test_run_opts(loader_fd, &run);
        status = status < 0 ? status : (int)run.retval;
        close(loader_fd);
    }
    close(data_fd);
    return status;
}

// Both ways leave the descriptors of the maps and then of the programs in `fds`, among zeros.
// The layout of the loader's context is libbpf's own affair; zeros in it ask for the defaults.
static int load_by_kernel(struct bpf_object *object, int fds[CONTEXT_WORDS])
{
    LIBBPF_OPTS(gen_loader_opts, loader);
    int status = bpf_object__gen_loader(object, &loader);
    if (status == 0)
        status = bpf_object__load(object);
    if (status != 0)
        return status;
    int lowest_fd = open("/", O_PATH | O_CLOEXEC); // if 0 is free, the loader must not get it
    status = run_loader(&loader, fds);
    close(lowest_fd);
    return status;
}

// Only this way does libbpf print why the verifier refused a program.
static int load_by_libbpf(struct bpf_object *object, int fds[CONTEXT_WORDS])
{
    int status = bpf_object__load(object);
    if (status != 0)
        return status;
    for (struct bpf_map *map = NULL; (map = bpf_object__next_map(object, map));)
        *fds++ = fcntl(bpf_map__fd(map), F_DUPFD_CLOEXEC, 1);
    for (struct bpf_program *program = NULL; (program = bpf_object__next_program(object, program));)
        *fds++ = fcntl(bpf_program__fd(program), F_DUPFD_CLOEXEC, 1);
    return 0;
}

static void take_next_fd(GHashTable *loaded, const char *name, int fds[CONTEXT_WORDS])
{
    size_t next = 0;
    while (next < CONTEXT_WORDS - 1 && fds[next] == 0)
        next++;
    g_hash_table_insert(loaded, g_strdup(name), GINT_TO_POINTER(fds[next] ? fds[next] : -1));
    fds[next] = 0;
}

GHashTable *bpf_loader_load(struct bpf_object *object)
{
    int fds[CONTEXT_WORDS] = {0};
    int status = (g_getenv("FLAMETEST_BPF_LOG") ? load_by_libbpf : load_by_kernel)(object, fds);
    if (status < 0) {
        errno = -status;
        return NULL;
    }
    GHashTable *loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_fd);
    for (struct bpf_map *map = NULL; (map = bpf_object__next_map(object, map));)
        take_next_fd(loaded, bpf_map__name(map), fds);
    for (struct bpf_program *program = NULL; (program = bpf_object__next_program(object, program));)
        take_next_fd(loaded, bpf_program__name(program), fds);
    return loaded;
}

int bpf_loader_fd(GHashTable *loaded, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(loaded, name));
}
