#include "harness/formats/frame_names.h"

#include "lib/input/scan.h"

#include <string.h>

// The upper half of the address space on x86-64 and on arm64.
#define KERNEL_START UINT64_C(0xffff000000000000)

// The one page up there that holds user code, on x86-64.
#define VSYSCALL_PAGE UINT64_C(0xffffffffff600000)
#define PAGE_MASK (~UINT64_C(0xfff))

// What is left of a return address of zero once an unwinder has stepped back into the call.
#define END_MARKER UINT64_MAX

static const struct {
    const char *suffix;
    uint32_t flags;
} annotations[] = {
    {"_[k]", FRAME_KERNEL},
    {"_[i]", FRAME_INLINED},
    {"_[j]", 0},
    {"_[w]", 0},
    {"_[0]", 0},
    {"_[1]", 0},
    {"[inline]", FRAME_INLINED},
    {" (inlined)", FRAME_INLINED},
};

static const char *const unknown_names[] = {
    "",        "[unknown]",  "<unknown>", "(unknown)", "unknown", "Unknown",
    "UNKNOWN", "UNREPORTED", "?",         "??",        "???",     NULL,
};

static const char *const error_names[] = {
    "<truncated>",
    "[truncated]",
    "unwind failed",
    "<unwind failure>",
    "[unwind failure]",
    "[unknown mapping]",
    "[incomplete]",
    "[maximum pids]",
    "[Missed User Stack]",
    "[Missed Kernel Stack]",
    NULL,
};

static const char *const error_prefixes[] = {
    "[unwind-error:", "error/unwinder: ", "error/generic: "};

static const char *const error_modules[] = {"agent-internal-error-frame", "[native.bpf.o]",
                                            "lightswitch-unwinder-errors", NULL};

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_kernel_module(const char *path)
{
    const char *name = base_name(path), *extension = strstr(name, ".ko");
    return g_str_has_prefix(name, "[kernel") || g_str_has_prefix(name, "[guest.kernel") ||
           g_str_has_prefix(name, "vmlinux") || strcmp(name, "kernel.kallsyms") == 0 ||
           (extension && (extension[3] == '\0' || extension[3] == '.'));
}

static bool is_error(const Frame *frame, const char *name)
{
    if ((frame->module && g_strv_contains(error_modules, frame->module->path)) ||
        (frame->file && g_strv_contains(error_modules, frame->file)))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(error_prefixes); i++)
        if (g_str_has_prefix(name, error_prefixes[i]))
            return true;
    return g_strv_contains(error_names, name) ||
           (name[0] == '(' && g_str_has_suffix(name, " frames elided)"));
}

static uint32_t cut_annotations(char *name)
{
    uint32_t flags = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(annotations); i++)
        if (scan_cut_suffix(name, annotations[i].suffix))
            flags |= annotations[i].flags;
    return flags;
}

// Cuts off `opening`, hex digits and `closing`, if the name ends in them.
static bool cut_hex(char *name, const char *opening, const char *closing, uint64_t *value)
{
    char *start = g_strrstr(name, opening);
    uint64_t number;
    const char *end = start ? scan_hex(start + strlen(opening), &number) : NULL;
    if (!end || strcmp(end, closing) != 0)
        return false;
    *start = '\0';
    *value = number;
    return true;
}

// gperftools' pprof writes "main<0000000000401136>". The length tells that from a template.
static void cut_address_suffix(char *name, uint64_t *address)
{
    const char *start = strrchr(name, '<');
    if (start && strlen(start) == strlen("<0123456789abcdef>"))
        cut_hex(name, "<", ">", address);
}

// "memcpy@@GLIBC_2.14" and "memcpy@GLIBC_2.2.5@plt", but not "memcpy@plt" or "handler@app.js".
static void cut_symbol_version(char *name)
{
    char *at = strchr(name, '@');
    if (!at || at == name)
        return;
    char *version = at + 1 + (at[1] == '@');
    char *end = version + strspn(version, G_CSET_A_2_Z G_CSET_a_2_z SCAN_DIGITS "_.");
    bool is_version = at[1] == '@' || (g_ascii_isupper(version[0]) && g_ascii_isupper(version[1]));
    if (is_version && (*end == '\0' || strcmp(end, "@plt") == 0))
        memmove(at, end, strlen(end) + 1);
}

static bool is_library(const char *text)
{
    return !strpbrk(text, "(<:") && (g_str_has_suffix(text, ".so") || strstr(text, ".so."));
}

// Whether the text before "+0x1f" is a file rather than a function.
static bool is_module(const Frame *frame, const char *text)
{
    if (frame->module && strcmp(text, frame->module->path) == 0)
        return true;
    // A symbol beside a module is a function, even if the program is named after it.
    if (frame->module)
        return is_library(text) && strcmp(text, base_name(frame->module->path)) == 0;
    return is_library(text) || text[0] == '/' || (text[0] == '[' && g_str_has_suffix(text, "]")) ||
           g_str_has_suffix(text, " (deleted)") || (strchr(text, '-') && !strpbrk(text, " (<:"));
}

static bool is_address(const char *name, uint64_t *address)
{
    uint64_t value;
    bool is_stripped_function = g_str_has_prefix(name, "fun_");
    const char *digits = name + (is_stripped_function ? strlen("fun_") : 0);
    const char *end = scan_hex(digits, &value);
    if (!end || *end)
        return false;
    // Words such as "fun_a" and "decade" are names.
    bool has_digit = strpbrk(digits, SCAN_DIGITS) != NULL;
    if (is_stripped_function)
        return has_digit && end - digits >= 3;
    if (!g_str_has_prefix(name, "0x") && end - name < (has_digit ? 12 : 16))
        return false;
    if (*address == 0)
        *address = value;
    return true;
}

// Leaves the function in `name`, or the file if that is all there is, and returns which it is.
static bool cut_to_function(const Frame *frame, char *name, uint64_t *offset)
{
    uint64_t size;
    if (cut_hex(name, "[+", "]", offset))
        return false;
    if (strstr(name, "+0x"))
        cut_hex(name, "/0x", "", &size);
    if (cut_hex(name, "+0x", "", offset))
        return !is_module(frame, name);
    // FlameGraph's scripts write "[libc.so.6]" for code with no symbol.
    if (name[0] == '[' && g_str_has_suffix(name, "]") && !strpbrk(name, " :") &&
        !g_strv_contains(unknown_names, name)) {
        scan_cut_suffix(name, "]");
        memmove(name, name + 1, strlen(name));
        return false;
    }
    return !(name[0] == '/' && is_library(name));
}

static void set_function(Frame *frame, char *name, Module *room)
{
    frame->flags |= cut_annotations(name);
    if (g_str_has_prefix(name, "Symbolization error"))
        return;
    cut_address_suffix(name, &frame->address);
    uint64_t offset = 0;
    bool is_function = cut_to_function(frame, name, &offset);
    if (g_strv_contains(unknown_names, name) || is_address(name, &frame->address))
        return;
    if (is_function) {
        cut_symbol_version(name);
        frame->function = name;
    } else if (!frame->module) {
        *room = (Module){.path = name};
        frame->module = room;
        frame->address = offset ? offset : frame->address;
    }
}

void frame_names_clean(Frame *frame, char *name, Module *room)
{
    frame->function = NULL;
    const Module *module = frame->module;
    if (module && (!module->path || g_strv_contains(unknown_names, module->path))) {
        // A build id is enough to find the file.
        *room = *module;
        room->path = "";
        frame->module = room->build_id ? room : NULL;
    }
    if (frame->file && g_strv_contains(unknown_names, frame->file))
        frame->file = NULL;
    if (is_error(frame, name ? name : "")) {
        frame->function = name && *name ? name : NULL;
        frame->flags |= FRAME_ERROR;
        return;
    }
    if (name)
        set_function(frame, name, room);

    if (frame->address == END_MARKER && !frame->function)
        frame->flags |= FRAME_ERROR;
    else if ((frame->address >= KERNEL_START && (frame->address & PAGE_MASK) != VSYSCALL_PAGE) ||
             (frame->module && is_kernel_module(frame->module->path)))
        frame->flags |= FRAME_KERNEL;
}
