#include "bpf/process/generated_code.h"

#include "bpf/process/procfs.h"
#include "lib/symbols/jit_dump.h"
#include "lib/symbols/perf_map.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SOURCE_JIT_DUMP,
    SOURCE_PERF_MAP,
    SOURCE_COUNT,
    MAX_ANCESTORS = 16, // a process that forks and exits for ever must not keep them all
};

struct GeneratedCode {
    JitDump *jit_dump;                    // or NULL
    PerfMap *perf_map;                    // or NULL
    const CodeNames *names[SOURCE_COUNT]; // theirs, as last read
    GeneratedCode *parent;                // or NULL
    uint64_t inherited[SOURCE_COUNT];     // how many names it had at the fork
    unsigned ancestors, references;
    bool lacked_a_name, is_up_to_date;
};

// A JIT names the file by the pid, and puts it in the /tmp, that it sees itself.
static PerfMap *find_perf_map(pid_t tid)
{
    int64_t own_pid = procfs_status_number(tid, "NStgid"), uid = procfs_status_number(tid, "Uid");
    if (own_pid < 0 || uid < 0)
        return NULL;
    g_autofree char *folder = g_strdup_printf("/proc/%d/root/tmp", tid);
    struct stat theirs, ours;
    bool is_elsewhere = stat(folder, &theirs) == 0 && stat("/tmp", &ours) == 0 &&
                        (theirs.st_dev != ours.st_dev || theirs.st_ino != ours.st_ino);
    g_autofree char *path =
        g_strdup_printf("%s/perf-%" PRId64 ".map", is_elsewhere ? folder : "/tmp", own_pid);
    return perf_map_new(path, uid, procfs_start_us((pid_t)procfs_status_number(tid, "Tgid")));
}

static void catch_up(GeneratedCode *code)
{
    if (code->jit_dump)
        code->names[SOURCE_JIT_DUMP] = jit_dump_read(code->jit_dump);
    if (code->perf_map)
        code->names[SOURCE_PERF_MAP] = perf_map_read(code->perf_map);
    code->is_up_to_date = true;
}

static uint64_t count_names(const GeneratedCode *code, size_t source)
{
    return code->names[source] ? code_names_count(code->names[source]) : 0;
}

static bool is_silent(const GeneratedCode *code)
{
    return count_names(code, SOURCE_JIT_DUMP) + count_names(code, SOURCE_PERF_MAP) == 0;
}

static void inherit(GeneratedCode *code, GeneratedCode *parent)
{
    catch_up(parent);
    bool is_passed_over = is_silent(parent);
    for (size_t source = 0; source < SOURCE_COUNT; source++)
        code->inherited[source] =
            is_passed_over ? parent->inherited[source] : count_names(parent, source);
    parent = is_passed_over ? parent->parent : parent;
    if (parent && parent->ancestors < MAX_ANCESTORS) {
        code->parent = generated_code_ref(parent);
        code->ancestors = parent->ancestors + 1;
    }
}

GeneratedCode *generated_code_new(pid_t tid, GeneratedCode *parent)
{
    GeneratedCode *code = g_new(GeneratedCode, 1);
    *code = (GeneratedCode){.perf_map = find_perf_map(tid), .references = 1};
    if (parent)
        inherit(code, parent);
    return code;
}

GeneratedCode *generated_code_ref(GeneratedCode *code)
{
    code->references++;
    return code;
}

void generated_code_unref(GeneratedCode *code)
{
    while (code && --code->references == 0) {
        GeneratedCode *parent = code->parent;
        jit_dump_free(code->jit_dump);
        perf_map_free(code->perf_map);
        g_free(code);
        code = parent;
    }
}

char *generated_code_refusal(GeneratedCode *code)
{
    if (!code->lacked_a_name || !code->perf_map)
        return NULL;
    perf_map_read(code->perf_map);
    return perf_map_refusal(code->perf_map);
}

void generated_code_end(GeneratedCode *code)
{
    if (!code)
        return;
    if (code->references > 1)
        catch_up(code);
    if (code->jit_dump)
        jit_dump_close(code->jit_dump);
    if (code->perf_map)
        perf_map_close(code->perf_map);
    generated_code_unref(code);
}

void generated_code_use_jit_dump(GeneratedCode *code, int fd)
{
    if (code->jit_dump) // the mappings are being read again
        close(fd);
    else
        code->jit_dump = jit_dump_new(fd);
}

void generated_code_expect_news(GeneratedCode *code)
{
    code->is_up_to_date = false;
}

static const char *find(GeneratedCode *code, uint64_t address, uint64_t *start)
{
    static const uint64_t all[SOURCE_COUNT] = {UINT64_MAX, UINT64_MAX};
    if (!code->is_up_to_date)
        catch_up(code);
    const char *name = NULL;
    for (const uint64_t *counts = all; code && !name; counts = code->inherited, code = code->parent)
        for (size_t source = 0; source < SOURCE_COUNT && !name; source++)
            if (code->names[source])
                name = code_names_find(code->names[source], address, counts[source], start);
    return name;
}

const char *generated_code_name(GeneratedCode *code, uint64_t address)
{
    const char *name = find(code, address, NULL);
    code->lacked_a_name |= !name;
    return g_intern_string(name);
}

// Silence stands for all time. Else a later entry may be that of other code at the same address,
// and only a jitdump says when its entries were made.
int64_t generated_code_horizon_us(const GeneratedCode *code)
{
    if (is_silent(code))
        return INT64_MAX;
    return code->jit_dump ? g_get_monotonic_time() : 0;
}

const char *generated_code_late_name(GeneratedCode *code, uint64_t address, int64_t horizon_us)
{
    catch_up(code);
    if (horizon_us == INT64_MAX)
        return generated_code_name(code, address);
    const CodeNames *names = code->names[SOURCE_JIT_DUMP];
    uint64_t count = jit_dump_count_until(code->jit_dump, horizon_us);
    return g_intern_string(code_names_find(names, address, count, NULL));
}

bool generated_code_start(GeneratedCode *code, uint64_t address, uint64_t *start)
{
    return find(code, address, start) != NULL;
}
