// Hashes with SHA-512 in the system's libcrypto. On x86-64 its assembly uses every register and
// moves the stack pointer as it goes; the unwind rule is an expression that, with AVX2, loads a
// word from below the stack pointer. A mistaken profiler shows libcrypto with no callers.
#include <flametest/workload.h>

#include <dlfcn.h>

static int (*sha512_update)(void *context, const void *data, size_t size);
static unsigned char *(*md5)(const void *data, size_t size, unsigned char *digest);
static uint64_t context[64]; // larger than a SHA512_CTX
static unsigned char data[64 * 1024];

static FT_FRAME void hash_with_sha512(unsigned long rounds)
{
    while (rounds--)
        FT_PROVE(sha512_update(context, data, sizeof data) == 1, "SHA512_Update failed");
}

static FT_FRAME void hash_with_md5(unsigned long rounds)
{
    unsigned char digest[16];
    while (rounds--)
        md5(data, sizeof data, digest);
}

static void *open_libcrypto(void)
{
    void *library = dlopen("libcrypto.so.3", RTLD_NOW);
    if (!library)
        library = dlopen("libcrypto.so.1.1", RTLD_NOW);
    if (!library)
        ft_skip("it needs OpenSSL's libcrypto: install libssl3");
    return library;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *library = open_libcrypto();
    int (*sha512_init)(void *context) = ft_dlsym(library, "SHA512_Init");
    sha512_update = ft_dlsym(library, "SHA512_Update");
    md5 = ft_dlsym(library, "MD5");
    FT_PROVE(sha512_init(context) == 1, "SHA512_Init failed");
    ft_gate();
    ft_warm_up("hashing", hash_with_md5);
    FT_PHASE ("hashing", rounds)
        hash_with_sha512(rounds);
    ft_finish();
}
