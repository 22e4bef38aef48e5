#include <flametest/workload.h>

#include <dlfcn.h>
#include <jni.h>
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <time.h>
#include <ucontext.h>

enum {
    TRAP_FLAG = 0x100,
    MOST_STEPS = 200000,
};

static JavaVM *machine;
static pthread_t guest;
static sem_t may_join;
static uintptr_t store_start, store_end;
static int64_t linger_ns;
static volatile int steps, slow_steps;
static volatile pthread_key_t stored_key;
static void *volatile stored_value;

static int64_t cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void after_each_instruction(int number, siginfo_t *details, void *context)
{
    (void)number, (void)details;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    uintptr_t pc = registers[REG_RIP];
    if (pc == store_start) {
        stored_key = registers[REG_RDI];
        stored_value = (void *)registers[REG_RSI];
    }
    if (pc >= store_start && pc < store_end) {
        slow_steps++;
        for (int64_t end_ns = cpu_ns() + linger_ns; cpu_ns() < end_ns;)
            FT_SPIN(200);
    } else if (slow_steps > 0 || ++steps > MOST_STEPS) {
        registers[REG_EFL] &= ~TRAP_FLAG;
    }
}

static void start_stepping(int number, siginfo_t *details, void *context)
{
    (void)details;
    struct sigaction action = {.sa_sigaction = after_each_instruction, .sa_flags = SA_SIGINFO};
    sigaction(number, &action, NULL);
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
}

// Returns what went wrong, or NULL.
static void *live_as_guest(void *unused)
{
    (void)unused;
    while (sem_wait(&may_join) != 0)
        continue;
    struct sigaction action = {.sa_sigaction = start_stepping, .sa_flags = SA_SIGINFO}, before;
    sigaction(SIGTRAP, &action, &before);
    // raise blocks all signals for a moment, and a blocked trap would end the process.
    __asm__ volatile("int3" ::: "memory");
    JNIEnv *java;
    if ((*machine)->AttachCurrentThread(machine, (void **)&java, NULL) != JNI_OK)
        return "the thread could not join the JVM";
    sigaction(SIGTRAP, &before, NULL);
    if (slow_steps > 0 && pthread_getspecific(stored_key) != stored_value)
        return "the slot in which the JVM had stored the thread was wiped";

    jclass class = (*java)->FindClass(java, "Main");
    (*java)->CallStaticVoidMethod(java, class,
                                  (*java)->GetStaticMethodID(java, class, "workAsGuest", "()V"));
    bool has_thrown = (*java)->ExceptionCheck(java);
    (*machine)->DetachCurrentThread(machine);
    return has_thrown ? "the thread's work ended in an exception" : NULL;
}

JNIEXPORT void JNICALL Java_Main_startGuest(JNIEnv *java, jclass class)
{
    (void)class;
    Dl_info place;
    const ElfW(Sym) *symbol = NULL;
    if (dladdr1((void *)pthread_setspecific, &place, (void **)&symbol, RTLD_DL_SYMENT) && symbol) {
        store_start = (uintptr_t)place.dli_saddr;
        store_end = store_start + symbol->st_size;
    }
    (*java)->GetJavaVM(java, &machine);
    sem_init(&may_join, 0, 0);
    if (pthread_create(&guest, NULL, live_as_guest, NULL) != 0)
        (*java)->ThrowNew(java, (*java)->FindClass(java, "java/lang/Error"), "no thread");
}

JNIEXPORT jstring JNICALL Java_Main_letGuestJoin(JNIEnv *java, jclass class, jlong linger)
{
    (void)class;
    linger_ns = linger;
    sem_post(&may_join);
    void *harm;
    pthread_join(guest, &harm);
    return harm ? (*java)->NewStringUTF(java, harm) : NULL;
}

JNIEXPORT jint JNICALL Java_Main_slowInstructions(JNIEnv *java, jclass class)
{
    (void)java, (void)class;
    return slow_steps;
}
