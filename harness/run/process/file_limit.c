#include "harness/run/process/file_limit.h"

#include <fts.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define FILE_LIMIT_BYTES (UINT64_C(4) << 30)

static struct rlimit limit_for_children(void)
{
    struct rlimit size = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &size);
    size.rlim_cur = MIN(size.rlim_cur, FILE_LIMIT_BYTES);
    return size;
}

uint64_t file_limit_bytes(void)
{
    return limit_for_children().rlim_cur;
}

void file_limit_impose(void)
{
    struct rlimit size = limit_for_children();
    setrlimit(RLIMIT_FSIZE, &size);
}

bool file_limit_reached(const char *what, GError **error)
{
    g_autofree char *size = g_format_size_full(file_limit_bytes(), G_FORMAT_SIZE_IEC_UNITS);
    error_input(error, "%s has reached the limit of %s on a file%s", what, size,
                file_limit_bytes() < FILE_LIMIT_BYTES ? " (see 'ulimit -f')" : "");
    return error_blame_limit(error);
}

bool file_limit_check(const char *folder, GError **error)
{
    FTS *walk =
        fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
    uint64_t limit = file_limit_bytes();
    bool is_within = true;
    for (FTSENT *entry; walk && is_within && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F && (uint64_t)entry->fts_statp->st_size == limit)
            is_within = file_limit_reached(entry->fts_path, error);
    if (walk)
        fts_close(walk);
    return is_within;
}
