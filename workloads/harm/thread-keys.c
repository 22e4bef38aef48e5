// The program takes every thread key that is left, and its threads go on working in their keys'
// destructors, through all the rounds that the C library allows. By then a profiler has freed what
// it kept for the thread, and a sample must neither use that nor disturb the program's values.
#include <flametest/workload.h>

#include <limits.h>
#include <pthread.h>

enum {
    THREADS = 4
};

static pthread_key_t keys[PTHREAD_KEYS_MAX], lingering_key;
static int key_count;
static _Thread_local int destructor_rounds;

FT_SPINNER(spin_with_keys_set)
FT_SPINNER(spin_in_destructor)
FT_SPINNER(spin_after_threads)

// Setting the value again asks for another round.
static void destroy(void *value)
{
    FT_PHASE_SHARE ("destructors", 0.025, rounds)
        spin_in_destructor(rounds);
    ft_fact("destructors_missed", -1);
    if (++destructor_rounds < PTHREAD_DESTRUCTOR_ITERATIONS)
        FT_CHECK((errno = pthread_setspecific(lingering_key, value)) == 0);
}

static void *keyed_thread(void *calls_exit)
{
    int changed = 0;
    for (int i = 0; i < key_count; i++) {
        changed += pthread_getspecific(keys[i]) != NULL;
        FT_CHECK((errno = pthread_setspecific(keys[i], &keys[i])) == 0);
    }
    FT_CHECK((errno = pthread_setspecific(lingering_key, &lingering_key)) == 0);
    FT_PHASE_SHARE ("keyed", 0.025, rounds)
        spin_with_keys_set(rounds);
    for (int i = 0; i < key_count; i++)
        changed += pthread_getspecific(keys[i]) != &keys[i];
    ft_fact("values_changed", changed);
    if (*(bool *)calls_exit)
        pthread_exit(NULL);
    return NULL;
}

int main(int argc, char **argv)
{
    ft_start(argc, argv);
    ft_gate();
    FT_CHECK((errno = pthread_key_create(&lingering_key, destroy)) == 0);
    while (key_count < PTHREAD_KEYS_MAX && pthread_key_create(&keys[key_count], NULL) == 0)
        key_count++;
    FT_PROVE(key_count > 0 && key_count < PTHREAD_KEYS_MAX, "the keys did not run out");
    ft_fact("destructors_missed", (int64_t)THREADS * PTHREAD_DESTRUCTOR_ITERATIONS);
    for (int i = 0; i < THREADS; i++)
        ft_thread_run(keyed_thread, &(bool){i % 2});
    while (key_count > 0)
        pthread_key_delete(keys[--key_count]);
    FT_PHASE ("ordinary", rounds)
        spin_after_threads(rounds);
    ft_finish();
}
