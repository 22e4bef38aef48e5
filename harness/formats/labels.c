#include "harness/formats/labels.h"

#include "lib/input/scan.h"

#include <string.h>

static const struct {
    const char *key;
    ProfileCarries meaning;
} labels[] = {
    {"pid", CARRIES_PIDS},
    {"tgid", CARRIES_PIDS},
    {"process_id", CARRIES_PIDS},
    {"process.pid", CARRIES_PIDS},
    {"__meta_process_pid", CARRIES_PIDS},
    {"tid", CARRIES_TIDS},
    {"thread_id", CARRIES_TIDS},
    {"thread.id", CARRIES_TIDS},
    {"thread id", CARRIES_TIDS},
    {"comm", CARRIES_THREAD_NAMES},
    {"thread", CARRIES_THREAD_NAMES},
    {"thread_name", CARRIES_THREAD_NAMES},
    {"thread.name", CARRIES_THREAD_NAMES},
    {"thread name", CARRIES_THREAD_NAMES},
};

static unsigned meaning_of(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (key[0] == labels[i].key[0] && strcmp(key, labels[i].key) == 0)
            return labels[i].meaning;
    return 0;
}

unsigned labels_apply(Stack *sample, const char *key, const char *text, int64_t number)
{
    unsigned meaning = meaning_of(key);
    bool has_text = text && *text;
    if (meaning == CARRIES_THREAD_NAMES) {
        sample->thread_name = has_text ? text : sample->thread_name;
    } else if (meaning) {
        int64_t id = has_text ? scan_id(text) : number;
        *(meaning == CARRIES_PIDS ? &sample->pid : &sample->tid) =
            id > 0 && id <= INT32_MAX ? id : 0;
    }
    return meaning;
}

unsigned labels_apply_thread(Stack *sample, char *text)
{
    char *key = text[0] == '[' ? g_strrstr(text, "tid=") : NULL;
    if (!key)
        return 0;
    const char *id = key + strlen("tid=");
    size_t digits = strspn(id, SCAN_DIGITS);
    if (digits == 0 || strcmp(id + digits, "]") != 0 || (key > text + 1 && key[-1] != ' '))
        return 0;
    sample->tid = scan_id(id);
    key[-1] = '\0';
    sample->thread_name = key > text + 1 ? text + 1 : NULL;
    return CARRIES_TIDS | CARRIES_THREAD_NAMES;
}
