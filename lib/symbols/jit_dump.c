#include "lib/symbols/jit_dump.h"

#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAGIC = 0x4a695444,
    RECORD_LOAD = 0,
    RECORD_MOVE = 1,
    MAX_NAME_BYTES = 4096,
    FLAG_PROCESSOR_CLOCK = 1 << 0,
};

typedef struct {
    uint32_t magic, version, size, machine, unused, pid;
    uint64_t time, flags;
} FileHeader;

typedef struct {
    uint32_t kind, size;
    uint64_t time;
} RecordHeader;

typedef struct {
    RecordHeader header;
    uint32_t pid, tid;
    uint64_t mapped_at;
    union {
        struct {
            uint64_t start, size, number;
            char name[MAX_NAME_BYTES]; // the code follows its end
        } load;
        struct {
            uint64_t old_start, start, size, number;
        } move;
    };
} Record;

struct JitDump {
    int fd;
    off_t next_record; // 0 until the header is read
    CodeNames *names;
    GArray *times_ns; // for each name, the latest time of it and of those before it
    bool has_other_clock;
};

bool jit_dump_is_its_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash && (g_pattern_match_simple("jit-*.dump", slash + 1) ||
                     g_pattern_match_simple("jit-*.dump (deleted)", slash + 1));
}

JitDump *jit_dump_new(int fd)
{
    JitDump *dump = g_new(JitDump, 1);
    *dump = (JitDump){.fd = fd,
                      .names = code_names_new(),
                      .times_ns = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    return dump;
}

void jit_dump_close(JitDump *dump)
{
    if (dump->fd >= 0)
        close(dump->fd);
    dump->fd = -1;
}

void jit_dump_free(JitDump *dump)
{
    if (!dump)
        return;
    jit_dump_close(dump);
    code_names_free(dump->names);
    g_array_unref(dump->times_ns);
    g_free(dump);
}

// `size` bytes of it were read.
static void apply(CodeNames *names, const Record *record, size_t size)
{
    if (record->header.kind == RECORD_LOAD && size > offsetof(Record, load.name)) {
        g_autofree char *name = g_strndup(record->load.name, size - offsetof(Record, load.name));
        code_names_add(names, record->load.start, record->load.size, name);
    } else if (record->header.kind == RECORD_MOVE && size >= offsetof(Record, move.number)) {
        const char *name = code_names_find(names, record->move.old_start, UINT64_MAX, NULL);
        code_names_add(names, record->move.start, record->move.size, name ? name : "");
    }
}

static void note_time(JitDump *dump, uint64_t time_ns)
{
    GArray *times = dump->times_ns;
    if (times->len > 0)
        time_ns = MAX(time_ns, g_array_index(times, uint64_t, times->len - 1));
    if (times->len < code_names_count(dump->names))
        g_array_append_val(times, time_ns);
}

// A record that is not whole yet is read the next time.
static bool read_record(JitDump *dump, off_t file_size)
{
    Record record;
    ssize_t count = pread(dump->fd, &record, sizeof record, dump->next_record);
    if (count < (ssize_t)sizeof record.header || record.header.size < sizeof record.header ||
        record.header.size > file_size - dump->next_record)
        return false;
    apply(dump->names, &record, MIN((size_t)count, record.header.size));
    note_time(dump, record.header.time);
    dump->next_record += record.header.size;
    return true;
}

const CodeNames *jit_dump_read(JitDump *dump)
{
    struct stat status;
    if (dump->fd < 0 || fstat(dump->fd, &status) != 0)
        return dump->names;
    FileHeader header;
    if (dump->next_record == 0 && pread(dump->fd, &header, sizeof header, 0) == sizeof header &&
        header.magic == MAGIC) {
        dump->next_record = header.size;
        dump->has_other_clock = header.flags & FLAG_PROCESSOR_CLOCK;
    }
    while (dump->next_record > 0 && dump->next_record < status.st_size &&
           read_record(dump, status.st_size))
        continue;
    return dump->names;
}

uint64_t jit_dump_count_until(const JitDump *dump, int64_t time_us)
{
    guint low = 0, high = dump->has_other_clock ? 0 : dump->times_ns->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(dump->times_ns, uint64_t, middle) / 1000 <= (uint64_t)time_us)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
