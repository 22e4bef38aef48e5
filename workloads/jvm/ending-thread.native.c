#include <flametest/workload.h>

#include <jni.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    JUNK = 0x5a, // as an id it is positive and huge, and as a pointer it leads nowhere
};

static pthread_key_t is_ending;
static sem_t ended;
static int64_t linger_ns;
static int lingerings;

static int64_t cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void free_slowly(void *block)
{
    if (block && pthread_getspecific(is_ending)) {
        memset(block, JUNK, malloc_usable_size(block));
        __asm__ volatile("" : : "r"(block) : "memory"); // or the compiler drops that store
        lingerings++;
        for (int64_t end_ns = cpu_ns() + linger_ns; cpu_ns() < end_ns;)
            FT_SPIN(200);
    }
    free(block);
}

static void announce_end(void *unused)
{
    (void)unused;
    sem_post(&ended);
}

// The JVM has called free by now, so its table of imports holds that address.
static int redirect_in_jvm(struct dl_phdr_info *file, size_t size, void *found)
{
    (void)size;
    if (!strstr(file->dlpi_name, "/libjvm.so"))
        return 0;
    uintptr_t page_size = getpagesize();
    for (int i = 0; i < file->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &file->dlpi_phdr[i];
        if (part->p_type != PT_LOAD || !(part->p_flags & PF_W))
            continue;
        uintptr_t start = file->dlpi_addr + part->p_vaddr;
        for (uintptr_t *word = (uintptr_t *)(start & -sizeof *word);
             (uintptr_t)word < start + part->p_filesz; word++) {
            if (*word == (uintptr_t)free &&
                mprotect((void *)((uintptr_t)word & -page_size), 1, PROT_READ | PROT_WRITE) == 0) {
                *word = (uintptr_t)free_slowly;
                *(bool *)found = true;
            }
        }
    }
    return 1;
}

JNIEXPORT jboolean JNICALL Java_Main_interceptFree(JNIEnv *java, jclass class)
{
    (void)java, (void)class;
    sem_init(&ended, 0, 0);
    bool found = false;
    if (pthread_key_create(&is_ending, announce_end) == 0)
        dl_iterate_phdr(redirect_in_jvm, &found);
    return found;
}

JNIEXPORT void JNICALL Java_Main_lingerInEachFree(JNIEnv *java, jclass class, jlong linger)
{
    (void)java, (void)class;
    linger_ns = linger;
    pthread_setspecific(is_ending, &ended);
}

JNIEXPORT jint JNICALL Java_Main_awaitEnd(JNIEnv *java, jclass class)
{
    (void)java, (void)class;
    while (sem_wait(&ended) != 0)
        continue;
    return lingerings;
}
