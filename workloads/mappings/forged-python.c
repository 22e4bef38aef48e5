// A library poses as CPython 3.10, and works in its evaluation loop. The thread has a state with a
// frame that is its own caller, and the code type and the code's strings claim absurd sizes.
// part python.so: -Wl,-Bsymbolic
#include <flametest/workload.h>

#ifdef PART_LIBRARY
#include <pthread.h>

// No allocation of this size succeeds, so a profiler that tries does not starve the machine.
#define ABSURD_SIZE (INT64_C(1) << 56)

// These have CPython's layout on a 64-bit machine, as far as profilers read them.
typedef struct {
    const char *name;
    int64_t kind, offset, flags, doc;
} Member;

typedef struct {
    int64_t head[4], basic_size, slots[25];
    const Member *members;
} Type;

typedef struct {
    int64_t head[2], length, rest[8];
} Text;

typedef struct {
    int64_t head[2], counts[11];
    const Text *file, *name, *lines;
} Code;

typedef struct Frame {
    int64_t head[3];
    const struct Frame *back;
    const Code *code;
    int64_t rest[7], last_instruction, more[32];
} Frame;

typedef struct {
    int64_t head[3];
    const Frame *frame;
    int64_t rest[32];
} ThreadState;

typedef struct {
    int is_made;
    pthread_key_t key;
} Key;

#define MEMBER(label, type, field)                                                                 \
    {                                                                                              \
        .name = label, .offset = offsetof(type, field)                                             \
    }

static const Member code_members[] = {MEMBER("co_filename", Code, file),
                                      MEMBER("co_name", Code, name),
                                      MEMBER("co_linetable", Code, lines),
                                      {0}};
static const Member frame_members[] = {MEMBER("f_back", Frame, back),
                                       MEMBER("f_code", Frame, code),
                                       MEMBER("f_lasti", Frame, last_instruction),
                                       {0}};
Type PyCode_Type = {.basic_size = ABSURD_SIZE, .members = code_members};
Type PyFrame_Type = {.basic_size = sizeof(Frame), .members = frame_members};
Type PyBytes_Type = {.basic_size = 33};

static const Text text = {.length = ABSURD_SIZE};
static const Code code = {.file = &text, .name = &text, .lines = &text};
static const Frame frame = {.back = &frame, .code = &code};
static const ThreadState state = {.frame = &frame};

struct {
    int64_t head[73];
    Key thread_states;
} runtime __asm__("_PyRuntime");

FT_FRAME void *PyThread_tss_get(Key *key)
{
    return pthread_getspecific(key->key);
}

// Profilers find the key in this function's machine code.
FT_FRAME void *PyGILState_GetThisThreadState(void)
{
    return PyThread_tss_get(&runtime.thread_states);
}

void evaluate(unsigned long rounds) __asm__("_PyEval_EvalFrameDefault");
FT_FRAME void evaluate(unsigned long rounds)
{
    FT_SPIN(rounds);
}

bool enter_interpreter(void)
{
    Key *key = &runtime.thread_states;
    key->is_made = pthread_key_create(&key->key, NULL) == 0;
    return key->is_made && pthread_setspecific(key->key, &state) == 0 &&
           PyGILState_GetThisThreadState() == &state;
}
#else
#include "impostor.h"

FT_SPINNER(spin_beside_forged_python)

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    void *library = load_impostor("python.so", "lib", "libpython3.10.so.1.0");
    bool (*enter)(void) = ft_dlsym(library, "enter_interpreter");
    void (*evaluate)(unsigned long rounds) = ft_dlsym(library, "_PyEval_EvalFrameDefault");
    FT_PROVE(enter(), "the thread does not have the forged state");
    ft_gate();
    FT_PHASE ("posing", rounds)
        evaluate(rounds);
    FT_PHASE ("ordinary", rounds)
        spin_beside_forged_python(rounds);
    ft_finish();
}
#endif
