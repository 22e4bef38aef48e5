#include "lib/symbols/debug_file.h"

#include "lib/symbols/sections.h"

#include <elfutils/libdwelf.h>
#include <libdeflate.h>
#include <lzma.h>
#include <string.h>

#define DEBUG_FOLDER "/usr/lib/debug"

enum {
    MAX_EMBEDDED_BYTES = 256 << 20
};

// What a file must be like to be the one that we look for. NULL fields do not count.
typedef struct {
    const char *build_id;
    const GElf_Word *crc;
    Elf *laid_out_like;
} Wanted;

static char *to_hex(const uint8_t *bytes, size_t count)
{
    GString *hex = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(hex, "%02x", bytes[i]);
    return g_string_free(hex, false);
}

char *debug_file_build_id(Elf *elf)
{
    const void *bytes;
    ssize_t count = dwelf_elf_gnu_build_id(elf, &bytes);
    return count > 0 ? to_hex(bytes, count) : NULL;
}

// A build id is whatever the linker was told to write, so two programs can share one.
static bool has_same_layout(Elf *elf, Elf *debug)
{
    for (Section ours = {0}, theirs; section_next(elf, &ours);) {
        if (!(ours.header.sh_flags & SHF_EXECINSTR) || !ours.header.sh_size)
            continue;
        if (!section_at(debug, ours.header.sh_addr, &theirs) ||
            theirs.header.sh_addr != ours.header.sh_addr ||
            theirs.header.sh_size != ours.header.sh_size)
            return false;
    }
    return true;
}

static bool has_crc(Elf *elf, GElf_Word crc)
{
    size_t size;
    const char *bytes = elf_rawfile(elf, &size);
    return bytes && libdeflate_crc32(0, bytes, size) == crc;
}

static bool is_wanted(Elf *candidate, const Wanted *wanted)
{
    g_autofree char *build_id = debug_file_build_id(candidate);
    return (!wanted->build_id || g_strcmp0(build_id, wanted->build_id) == 0) &&
           (!wanted->laid_out_like || has_same_layout(wanted->laid_out_like, candidate)) &&
           (!wanted->crc || has_crc(candidate, *wanted->crc));
}

static ElfImage *open_wanted(const char *path, const char *root, const Wanted *wanted)
{
    const char *roots[] = {root, ""};
    for (size_t i = root ? 0 : 1; i < G_N_ELEMENTS(roots); i++) {
        g_autofree char *full_path = g_strconcat(roots[i], path, NULL);
        g_autoptr(ElfImage) image = elf_image_open(full_path);
        if (image && is_wanted(image->elf, wanted))
            return g_steal_pointer(&image);
    }
    return NULL;
}

static ElfImage *find_by_build_id(const char *root, const Wanted *wanted)
{
    const char *id = wanted->build_id;
    g_autofree char *path = g_strdup_printf(DEBUG_FOLDER "/.build-id/%.2s/%s.debug", id, id + 2);
    return open_wanted(path, root, wanted);
}

static ElfImage *find_by_debuglink(Elf *elf, const char *path, const char *root)
{
    static const struct {
        const char *before_folder, *after_folder;
    } PLACES[] = {{"", "/"}, {"", "/.debug/"}, {DEBUG_FOLDER, "/"}};

    GElf_Word crc;
    const char *name = dwelf_elf_gnu_debuglink(elf, &crc);
    if (!name || !path || strchr(name, '/'))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    ElfImage *image = NULL;
    for (size_t i = 0; !image && i < G_N_ELEMENTS(PLACES); i++) {
        g_autofree char *place =
            g_strconcat(PLACES[i].before_folder, folder, PLACES[i].after_folder, name, NULL);
        image = open_wanted(place, root, &(Wanted){.crc = &crc});
    }
    return image;
}

ElfImage *debug_file_find(Elf *elf, const char *path, const char *root)
{
    // The link goes first, because its checksum is the stronger proof.
    ElfImage *image = find_by_debuglink(elf, path, root);
    g_autofree char *build_id = debug_file_build_id(elf);
    if (image || !build_id)
        return image;
    return find_by_build_id(root, &(Wanted){.build_id = build_id, .laid_out_like = elf});
}

ElfImage *debug_file_find_shared(Elf *elf, const char *path, const char *root)
{
    Section section;
    size_t size;
    if (!section_named(elf, ".gnu_debugaltlink", &section))
        return NULL;
    // A path, a zero byte and a build id.
    const char *link = (const char *)section_bytes(&section, &size);
    size_t id_offset = link ? strnlen(link, size) + 1 : size;
    if (id_offset >= size)
        return NULL;
    g_autofree char *build_id = to_hex((const uint8_t *)link + id_offset, size - id_offset);
    g_autofree char *folder = g_path_get_dirname(path ? path : "");
    g_autofree char *place = link[0] == '/' ? g_strdup(link) : g_build_filename(folder, link, NULL);
    Wanted wanted = {.build_id = build_id};
    ElfImage *image = open_wanted(place, root, &wanted);
    return image ? image : find_by_build_id(root, &wanted);
}

ElfImage *debug_file_embedded(Elf *elf)
{
    Section section;
    lzma_stream stream = LZMA_STREAM_INIT;
    if (!section_named(elf, ".gnu_debugdata", &section) ||
        lzma_stream_decoder(&stream, MAX_EMBEDDED_BYTES, 0) != LZMA_OK)
        return NULL;
    stream.next_in = section_bytes(&section, &stream.avail_in);
    g_autofree uint8_t *unpacked = NULL;
    lzma_ret status = LZMA_OK;
    for (size_t room = 1 << 16; status == LZMA_OK && room <= MAX_EMBEDDED_BYTES; room *= 2) {
        unpacked = g_realloc(unpacked, room);
        stream.next_out = unpacked + stream.total_out;
        stream.avail_out = room - stream.total_out;
        status = lzma_code(&stream, LZMA_FINISH);
    }
    size_t size = stream.total_out;
    lzma_end(&stream);
    return status == LZMA_STREAM_END ? elf_image_take(g_steal_pointer(&unpacked), size) : NULL;
}
