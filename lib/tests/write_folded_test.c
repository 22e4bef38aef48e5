#include "lib/write_folded.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void add(Profile *profile, int tid, double count, Frame root, Frame leaf)
{
    const Frame *frames[] = {profile_frame(profile, &root), profile_frame(profile, &leaf)};
    profile_add(profile, &(Stack){.frames = frames, .depth = 2, .tid = tid, .count = count});
}

static void merges_sorts_and_disarms_names(void **state)
{
    (void)state;
    g_autoptr(Profile) profile = profile_new();
    const Module library = {"/lib/libx.so", NULL, 0x7000, 0x9000, 0x1000};
    const Frame root = {.function = "main"}, unnamed = {.module = &library, .address = 0x7010};
    add(profile, 1, 2, root, (Frame){.function = "work", .line = 1});
    add(profile, 1, 1, root, (Frame){.function = "read", .flags = FRAME_KERNEL});
    add(profile, 2, 3, root, (Frame){.function = "work", .line = 2});
    add(profile, 1, 0.5, unnamed, (Frame){.address = 0xbad});
    add(profile, 1, 1, root, (Frame){.function = "a;b\x1b"});

    g_autoptr(GString) text = write_folded(profile, FOLDED_MARK_KERNEL);
    assert_string_equal(text->str, "libx.so+0x1010;0xbad 0.5\n"
                                   "main;a:b\\x1b 1\n"
                                   "main;read_[k] 1\n"
                                   "main;work 5\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(merges_sorts_and_disarms_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
