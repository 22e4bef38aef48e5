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

typedef struct {
    uint64_t start; // first, because a piece is its own key
    uint64_t end;
    const char *name;
} Piece;

struct PerfMap {
    char *path;
    uid_t owner;
    int fd;
    off_t size;        // when it was last read
    off_t next_line;   // where to go on from
    bool in_long_line; // which is being skipped
    GTree *pieces;     // that do not overlap
    GStringChunk *names;
};

static int compare_addresses(const void *first, const void *second, void *unused)
{
    (void)unused;
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

PerfMap *perf_map_new(const char *path, uid_t owner)
{
    PerfMap *map = g_new(PerfMap, 1);
    *map = (PerfMap){
        .path = g_strdup(path),
        .owner = owner,
        .fd = -1,
        .pieces = g_tree_new_full(compare_addresses, NULL, g_free, NULL),
        .names = g_string_chunk_new(4096),
    };
    return map;
}

void perf_map_free(PerfMap *map)
{
    if (!map)
        return;
    if (map->fd >= 0)
        close(map->fd);
    g_tree_unref(map->pieces);
    g_string_chunk_free(map->names);
    g_free(map->path);
    g_free(map);
}

static Piece *last_piece_up_to(PerfMap *map, uint64_t address)
{
    GTreeNode *after = g_tree_upper_bound(map->pieces, &address);
    GTreeNode *node = after ? g_tree_node_previous(after) : g_tree_node_last(map->pieces);
    return node ? g_tree_node_key(node) : NULL;
}

static void insert_piece(PerfMap *map, Piece piece)
{
    g_tree_replace(map->pieces, g_memdup2(&piece, sizeof piece), NULL);
}

static void add_entry(PerfMap *map, Piece entry)
{
    Piece *old;
    while ((old = last_piece_up_to(map, entry.end - 1)) && old->end > entry.start) {
        if (old->end > entry.end)
            insert_piece(map, (Piece){entry.end, old->end, old->name});
        if (old->start < entry.start)
            old->end = entry.start;
        else
            g_tree_remove(map->pieces, old);
    }
    insert_piece(map, entry);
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
    if (!take_number(&line, &start) || !take_number(&line, &size) || start + size <= start)
        return;
    const char *name = g_strstrip(line);
    if (name[0])
        add_entry(map, (Piece){start, start + size, g_string_chunk_insert_const(map->names, name)});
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
    if (map->fd < 0)
        map->fd = open_if_trusted(map->path, map->owner);
    struct stat status;
    if (map->fd < 0 || fstat(map->fd, &status) != 0 || status.st_size == map->size)
        return;
    if (status.st_size < map->size) { // written anew
        g_tree_remove_all(map->pieces);
        map->next_line = 0;
        map->in_long_line = false;
    }
    map->size = status.st_size;
    g_autofree char *block = g_malloc(MAX_LINE_BYTES);
    while (read_block(map, block))
        continue;
}

const char *perf_map_lookup(PerfMap *map, uint64_t address)
{
    catch_up(map);
    const Piece *piece = last_piece_up_to(map, address);
    return piece && address < piece->end ? piece->name : NULL;
}
