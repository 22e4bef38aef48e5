#include "lib/file_hash.h"

#include <glib.h>

enum {
    HASHED_BYTES = 4096,
    HASH_DIGITS = 32,
};

char *file_hash_of_elf(Elf *elf)
{
    size_t size = 0;
    const guchar *bytes = (const guchar *)elf_rawfile(elf, &size);
    if (!bytes)
        return g_strdup("");
    size_t part = MIN(size, HASHED_BYTES);
    guint64 length = GUINT64_TO_BE(size);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, bytes, part);
    g_checksum_update(checksum, bytes + size - part, part);
    g_checksum_update(checksum, (const guchar *)&length, sizeof length);
    return g_strndup(g_checksum_get_string(checksum), HASH_DIGITS);
}
