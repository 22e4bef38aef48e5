#include "lib/symbols/perf_map.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINE_BYTES = 1 << 16,
    MAX_FILE_BYTES = 1 << 30,
};

struct PerfMap {
    char *path; // NULL once it is closed
    uid_t owner;
    int fd;
    off_t size;        // when it was last read
    off_t next_line;   // where to go on from
    bool in_long_line; // which is being skipped
    CodeNames *names;
};

PerfMap *perf_map_new(const char *path, uid_t owner)
{
    PerfMap *map = g_new(PerfMap, 1);
    *map = (PerfMap){
        .path = g_strdup(path),
        .owner = owner,
        .fd = -1,
        .names = code_names_new(),
    };
    return map;
}

void perf_map_close(PerfMap *map)
{
    if (map->fd >= 0)
        close(map->fd);
    map->fd = -1;
    g_clear_pointer(&map->path, g_free);
}

void perf_map_free(PerfMap *map)
{
    if (!map)
        return;
    perf_map_close(map);
    code_names_free(map->names);
    g_free(map);
}

// A hex number, with or without "0x", and the blank after it.
static bool take_number(char **text, uint64_t *number)
{
    char *start = g_strchug(*text);
    *number = g_ascii_strtoull(start, text, 16);
    return g_ascii_isxdigit(*start) && g_ascii_isspace(**text);
}

static void read_line(PerfMap *map, char *line)
{
    uint64_t start, size;
    if (take_number(&line, &start) && take_number(&line, &size))
        code_names_add(map->names, start, size, g_strstrip(line));
}

// Returns whether there may be more.
static bool read_block(PerfMap *map, char *block)
{
    ssize_t count = pread(map->fd, block, MAX_LINE_BYTES, map->next_line);
    if (count <= 0)
        return false;
    char *line = block;
    for (char *end; (end = memchr(line, '\n', block + count - line)); line = end + 1) {
        *end = '\0';
        if (!map->in_long_line)
            read_line(map, line);
        map->in_long_line = false;
    }
    map->next_line += line - block;
    if (count < MAX_LINE_BYTES) {
        // An unfinished last line counts for now, and is read again when the file grows.
        block[count] = '\0';
        if (!map->in_long_line)
            read_line(map, line);
        return false;
    }
    if (line == block) {
        map->in_long_line = true;
        map->next_line += count;
    }
    return map->next_line < MAX_FILE_BYTES;
}

static int open_if_trusted(const char *path, uid_t owner)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (fd < 0 || (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == owner))
        return fd;
    close(fd);
    return -1;
}

static void catch_up(PerfMap *map)
{
    if (map->fd < 0 && map->path)
        map->fd = open_if_trusted(map->path, map->owner);
    struct stat status;
    if (map->fd < 0 || fstat(map->fd, &status) != 0 || status.st_size == map->size)
        return;
    if (status.st_size < map->size) { // written anew
        code_names_forget_all(map->names);
        map->next_line = 0;
        map->in_long_line = false;
    }
    map->size = status.st_size;
    g_autofree char *block = g_malloc(MAX_LINE_BYTES);
    while (read_block(map, block))
        continue;
}

const CodeNames *perf_map_read(PerfMap *map)
{
    catch_up(map);
    return map->names;
}
