// Whatever our writers make of a random profile, the readers make the same profile of it.
#include "harness/formats/tests/reading.h"
#include "lib/write_folded.h"
#include "lib/write_pprof.h"

enum {
    SEEDS = 200,
    MOST_STACKS = 30,
    MOST_FRAMES = 12,
};

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

static const Frame *random_frame(Profile *profile, GRand *random, const Frame *caller)
{
    static const char *const names[] = {
        "main",      "f",  "a::b<int, char>(x const&)", "naïve 2", "memcpy@plt", "{lambda#1}",
        "operator+", NULL,
    };
    static const Module modules[] = {
        {"/bin/my-app", "ab12", 0x1000, 0x2000, 0},
        {"/a b/libx.so.1", NULL, 0x7000, 0x8000, 0x3000},
        {"[kernel.kallsyms]", NULL, 0xffffffff81000000, 0xffffffff82000000, 0},
    };
    const Module *module = &PICK(random, modules);
    Frame frame = {
        .function = PICK(random, names),
        .module = module,
        .address = module->start + g_rand_int_range(random, 1, 16),
        .flags = module->path[0] == '[' ? FRAME_KERNEL : 0,
    };
    if (frame.function && caller && caller->function && g_rand_int_range(random, 0, 4) == 0) {
        frame = (Frame){frame.function,
                        caller->module,
                        "a.c",
                        caller->address,
                        g_rand_int_range(random, 1, 99),
                        caller->flags | FRAME_INLINED};
    }
    return profile_frame(profile, &frame);
}

static Profile *random_profile(guint32 seed)
{
    static const char *const threads[] = {"app", "worker 1", NULL};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Profile *profile = profile_new();
    profile->period_ns = g_rand_int_range(random, 1, 10000000);
    for (int count = g_rand_int_range(random, 0, MOST_STACKS); count > 0; count--) {
        const Frame *frames[MOST_FRAMES];
        Stack stack = {.frames = frames, .depth = g_rand_int_range(random, 0, MOST_FRAMES)};
        for (uint32_t i = 0; i < stack.depth; i++)
            frames[i] = random_frame(profile, random, i > 0 ? frames[i - 1] : NULL);
        stack.pid = g_rand_int_range(random, 0, 3);
        stack.tid = g_rand_int_range(random, 0, 3);
        stack.thread_name = PICK(random, threads);
        stack.count = g_rand_int_range(random, 1, 1000);
        profile_add(profile, &stack);
    }
    return profile;
}

static Profile *read_back(const void *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    Profile *profile =
        formats_read_profile_from(input_from_bytes("in", (Bytes){data, size}), NULL, NULL, &error);
    if (!profile)
        fail_msg("%s", error->message);
    return profile;
}

static void pprof_keeps_everything(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Profile) written = random_profile(seed);
        g_autoptr(GBytes) file = write_pprof(written, 0, 0);
        g_autoptr(Profile) read = read_back(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
        assert_int_equal(read->period_ns, written->period_ns);
        assert_int_equal(read->stacks->len, written->stacks->len);
        // Only stacks that are equal in every field cancel out.
        for (guint i = 0; i < written->stacks->len; i++) {
            Stack opposite = *(Stack *)written->stacks->pdata[i];
            opposite.count = -opposite.count;
            profile_add_copy(read, &opposite);
        }
        for (guint i = 0; i < read->stacks->len; i++)
            if (((Stack *)read->stacks->pdata[i])->count != 0)
                fail_msg("seed %u: stack %u changed", seed, i);
    }
}

static void folded_keeps_names_and_counts(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Profile) written = random_profile(seed);
        g_autoptr(GString) file = write_folded(written, FOLDED_MARK_KERNEL);
        g_autoptr(Profile) read = read_back(file->str, file->len);
        g_autoptr(GString) again = write_folded(read, FOLDED_MARK_KERNEL);
        assert_string_equal(again->str, file->str);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pprof_keeps_everything),
        cmocka_unit_test(folded_keeps_names_and_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
