// The program loads some 270 of the system's own libraries while it is profiled, and then works in
// a few dozen of them. Most are the C library's converters between character sets, which every
// system has. None of them starts a thread or does anything else on loading.
#include <flametest/workload.h>

#include <dlfcn.h>
#include <glob.h>
#include <iconv.h>
#include <stdio.h>

enum {
    FEWEST_CONVERTERS = 200,
    TEXT_SIZE = 8192,
    ROOM = 8 * TEXT_SIZE
};

// They come with flametest's own packages, or with gcc. One that is missing is left out.
static const char *const others[] = {
    "libbz2.so.1.0",      "libcrypto.so.3", "libdeflate.so.0", "libdw.so.1",
    "libelf.so.1",        "libffi.so.8",    "libgmp.so.10",    "libglib-2.0.so.0",
    "libjansson.so.4",    "liblzma.so.5",   "libm.so.6",       "libmpfr.so.6",
    "libpcre2-8.so.0",    "libresolv.so.2", "libssl.so.3",     "libstdc++.so.6",
    "libprotobuf-c.so.1", "libyaml-0.so.2", "libzstd.so.1",    "libgobject-2.0.so.0"};

static const char *const character_sets[] = {
    "BIG5",   "CP1250", "CP1251",      "CP932",       "EBCDIC-US",  "EUC-JP",     "EUC-KR",
    "EUC-TW", "GBK",    "GB18030",     "IBM037",      "IBM437",     "IBM850",     "IBM930",
    "JOHAB",  "KOI8-R", "ISO-2022-JP", "ISO-2022-KR", "ISO-8859-2", "ISO-8859-7", "MACINTOSH",
    "SJIS",   "UHC",    "TIS-620",     "UTF-16",      "UTF-32",     "UTF-7",      "VISCII"};

enum {
    SET_COUNT = sizeof character_sets / sizeof *character_sets
};

typedef int (*Zlib)(char *to, unsigned long *to_size, const char *from, unsigned long from_size);
static Zlib compress, uncompress;
static iconv_t encoders[SET_COUNT], decoders[SET_COUNT];
static char text[TEXT_SIZE], coded[ROOM], decoded[ROOM];

static glob_t find_converters(void)
{
    Dl_info libc;
    FT_CHECK(dladdr(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"), &libc));
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%.*s/gconv/*.so",
             (int)(strrchr(libc.dli_fname, '/') - libc.dli_fname), libc.dli_fname);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0 || found.gl_pathc < FEWEST_CONVERTERS)
        ft_skip("it needs the C library's converters in %s", pattern);
    return found;
}

static FT_FRAME void load_libraries(const glob_t *converters)
{
    for (size_t i = 0; i < converters->gl_pathc; i++) {
        if (!dlopen(converters->gl_pathv[i], RTLD_NOW))
            ft_harmed("%s", dlerror());
        ft_progress();
    }
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        dlopen(others[i], RTLD_NOW);
        ft_progress();
    }
    void *zlib = ft_dlopen("libz.so.1");
    compress = ft_dlsym(zlib, "compress");
    uncompress = ft_dlsym(zlib, "uncompress");
    for (int i = 0; i < SET_COUNT; i++) {
        encoders[i] = iconv_open(character_sets[i], "UTF-8");
        decoders[i] = iconv_open("UTF-8", character_sets[i]);
        if ((intptr_t)encoders[i] == -1 || (intptr_t)decoders[i] == -1)
            ft_harmed("iconv cannot convert %s: %s", character_sets[i], strerror(errno));
    }
}

// Returns the size of what it wrote.
static size_t convert(iconv_t converter, char *from, size_t size, char *to)
{
    size_t room = ROOM;
    iconv(converter, &from, &size, &to, &room);
    iconv(converter, NULL, NULL, &to, &room);
    return ROOM - room;
}

static void expect_text(size_t size, const char *way)
{
    if (size != TEXT_SIZE || memcmp(decoded, text, size) != 0)
        ft_harmed("a text came back changed from %s", way);
}

static FT_FRAME void convert_there_and_back(void)
{
    for (int i = 0; i < SET_COUNT; i++) {
        size_t size = convert(encoders[i], text, TEXT_SIZE, coded);
        expect_text(convert(decoders[i], coded, size, decoded), character_sets[i]);
    }
    unsigned long coded_size = ROOM, size = ROOM;
    bool failed = compress(coded, &coded_size, text, TEXT_SIZE) != 0 ||
                  uncompress(decoded, &size, coded, coded_size) != 0;
    expect_text(failed ? 0 : size, "zlib");
}

static FT_FRAME void use_libraries(const glob_t *converters)
{
    uint64_t start_ns = ft_cpu_ns();
    load_libraries(converters);
    ft_phase_add("libraries", ft_cpu_ns() - start_ns);
    FT_PHASE ("libraries", rounds)
        for (unsigned long i = 0; i < rounds; i++)
            convert_there_and_back();
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    glob_t converters = find_converters();
    for (int i = 0; i < TEXT_SIZE; i++)
        text[i] = (char)ft_random('a', 'j');
    ft_gate();
    use_libraries(&converters);
    ft_finish();
}
