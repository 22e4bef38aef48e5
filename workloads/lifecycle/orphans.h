// The workers of the cases whose main thread exits. They spin in the program's own code, and only
// then load libcrypto and hash with it. MD5, because the SHA routines are hard to unwind anyway.
#pragma once

#include "leader.h"

#include <dlfcn.h>

static unsigned char block[16384];
static int (*md5_init)(void *context);
static int (*md5_update)(void *context, const void *data, size_t size);
static void (*cleanse)(void *data, size_t size);

static void warm_libcrypto_up(unsigned long rounds)
{
    while (rounds--)
        cleanse(block, sizeof block);
}

static void load_libcrypto(void)
{
    if (ft_is_mapped("/libcrypto.so"))
        ft_skip("libcrypto was loaded before the main thread exited, perhaps by the profiler");
    void *library = dlopen("libcrypto.so.3", RTLD_NOW);
    if (!library && !(library = dlopen("libcrypto.so.1.1", RTLD_NOW)))
        ft_skip("it needs libcrypto: install libssl3");
    md5_init = ft_dlsym(library, "MD5_Init");
    md5_update = ft_dlsym(library, "MD5_Update");
    cleanse = ft_dlsym(library, "OPENSSL_cleanse");
    ft_warm_up("hashing", warm_libcrypto_up);
}

FT_SPINNER(spin_after_main_exit)

static FT_FRAME void hash_with_late_library(unsigned long rounds)
{
    uint64_t context[32]; // larger than an MD5_CTX
    md5_init(context);
    while (rounds--)
        md5_update(context, block, sizeof block);
}

// Two threads run this, once the leader is a zombie.
static FT_FRAME void orphan_worker(void *unused)
{
    (void)unused;
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    FT_PROVE(ft_leader_is_zombie(), "the main thread is still alive");
    FT_PHASE_SHARE ("orphaned", 0.5, rounds)
        spin_after_main_exit(rounds);
    pthread_once(&loaded, load_libcrypto);
    FT_PHASE_SHARE ("hashing", 0.5, rounds)
        hash_with_late_library(rounds);
}
