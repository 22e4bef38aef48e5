#include "lib/symbols/perf_map.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINE_BYTES = 1 << 16,
    MAX_FILE_BYTES = 1 << 30,
    FILE_CLOCK_LAG_US = 20 * 1000, // files are stamped by the last tick
};

struct PerfMap {
    char *path; // NULL once it is closed
    uid_t owner;
    int64_t start_us;
    const char *refusal; // or NULL
    int fd;
    off_t size;        // when it was last read
    off_t next_line;   // where to go on from
    bool in_long_line; // which is being skipped
    CodeNames *names;
};

PerfMap *perf_map_new(const char *path, uid_t owner, int64_t start_us)
{
    PerfMap *map = g_new(PerfMap, 1);
    *map = (PerfMap){
        .path = g_strdup(path),
        .owner = owner,
        .start_us = start_us,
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

// Or 0, if there is none whose top six bits are those of `kind`.
static gunichar surrogate_at(const guchar *at, gunichar kind)
{
    if (at[0] != 0xed || (at[1] & 0xc0) != 0x80 || (at[2] & 0xc0) != 0x80)
        return 0;
    gunichar half = 0xd000 | (at[1] & 0x3f) << 6 | (at[2] & 0x3f);
    return (half & 0xfc00) == kind ? half : 0;
}

// A JVM writes modified UTF-8, in which a character beyond U+FFFF is two surrogates of three bytes.
static char *join_surrogates(char *name)
{
    char *to = name;
    for (const guchar *from = (guchar *)name; *from;) {
        gunichar high = surrogate_at(from, 0xd800), low = high ? surrogate_at(from + 3, 0xdc00) : 0;
        if (low) {
            to += g_unichar_to_utf8(0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)), to);
            from += 6;
        } else {
            *to++ = (char)*from++;
        }
    }
    *to = '\0';
    return name;
}

static void read_line(PerfMap *map, char *line)
{
    uint64_t start, size;
    if (take_number(&line, &start) && take_number(&line, &size))
        code_names_add(map->names, start, size, join_surrogates(g_strstrip(line)));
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

static const char *reason_to_refuse(const PerfMap *map, int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return "it is not a regular file";
    if (status.st_uid != map->owner && status.st_uid != 0)
        return "it belongs neither to the process's user nor to root";
    // Some file systems keep only whole seconds.
    int64_t fraction_us = status.st_mtim.tv_nsec ? status.st_mtim.tv_nsec / 1000 : G_USEC_PER_SEC;
    if (status.st_mtim.tv_sec <= map->start_us / G_USEC_PER_SEC &&
        MAX(status.st_mtim.tv_sec, 0) * G_USEC_PER_SEC + fraction_us + FILE_CLOCK_LAG_US <
            map->start_us)
        return "it is older than the process, so another one with that pid wrote it";
    return NULL;
}

static void open_if_trusted(PerfMap *map)
{
    int fd = open(map->path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (fd < 0) {
        // The path may lead through /proc, and so vanish with the process: the last reason stays.
        if (errno == ELOOP)
            map->refusal = "it is a symbolic link";
        else if (errno == EACCES && access(map->path, F_OK) == 0)
            map->refusal = "there is no permission to read it";
    } else if ((map->refusal = reason_to_refuse(map, fd))) {
        close(fd);
    } else {
        map->fd = fd;
    }
}

char *perf_map_refusal(const PerfMap *map)
{
    return map->refusal && map->path ? g_strdup_printf("%s: %s", map->path, map->refusal) : NULL;
}

static void catch_up(PerfMap *map)
{
    if (map->fd < 0 && map->path)
        open_if_trusted(map);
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
