// Records samples of this very program, which needs no privileges.
#include "bpf/recorder.h"
#include "bpf/sampling/stack_gap.h"
#include "bpf/tests/testing.h"
#include "bpf/unwind/arches.h"
#include "lib/write_folded.h"

#include <string.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    BIG_FRAME_SIZE = 100 << 10,
};

typedef struct {
    Processes *processes;
    Recorder *recorder;
    Sample sample;
    StackPiece piece;
    uint64_t words[1 << 16];
} Fixture;

__attribute__((noinline)) static void take_sample(Fixture *fixture)
{
    uint64_t pc, sp, fp;
#ifdef __aarch64__
    __asm__ volatile("adr %0, .; mov %1, sp; mov %2, x29" : "=&r"(pc), "=&r"(sp), "=&r"(fp));
#else
    __asm__ volatile("lea 0(%%rip), %0; mov %%rsp, %1; mov %%rbp, %2"
                     : "=a"(pc), "=c"(sp), "=d"(fp));
#endif
    ThreadState *user = &fixture->sample.user;
    user->arch = arch_of_host(false);
    registers_set(&user->registers, user->arch->pc, pc);
    registers_set(&user->registers, user->arch->sp, sp);
    registers_set(&user->registers, user->arch->fp, fp);
    StackPiece *piece = &fixture->piece;
    *piece = (StackPiece){.address = sp - sp % PAGE};
    while (piece->size < sizeof fixture->words &&
           procfs_read_memory(getpid(), piece->address + piece->size,
                              (char *)fixture->words + piece->size, PAGE))
        piece->size += PAGE;
    user->stack =
        (StackCopy){.bytes = (const uint8_t *)fixture->words, .pieces = piece, .piece_count = 1};
}

__attribute__((noinline, no_sanitize_address)) static void below_big_frame(Fixture *fixture)
{
    volatile char room[BIG_FRAME_SIZE];
    room[0] = 0;
    take_sample(fixture);
    room[1] = room[0];
}

static const char *name_kernel_address(void *context, uint64_t address)
{
    (void)context;
    return address % 2 ? "kernel_caller" : "kernel_leaf";
}

static int set_up(void **state)
{
    Fixture *fixture = *state = g_new0(Fixture, 1);
    fixture->processes = processes_new(NULL);
    RecorderOptions options = {.error_frames = true, .kernel.name = name_kernel_address};
    fixture->recorder = recorder_new(fixture->processes, &options);
    fixture->sample.pid = fixture->sample.tid = getpid();
    below_big_frame(fixture);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    recorder_free(fixture->recorder);
    processes_free(fixture->processes);
    g_free(fixture);
    return 0;
}

static void assert_folded(Fixture *fixture, const char *glob)
{
    g_autoptr(GString) text = write_folded(recorder_finish(fixture->recorder), FOLDED_MARK_KERNEL);
    if (!g_pattern_match_simple(glob, text->str))
        fail_msg("%s is not %s", text->str, glob);
}

static void unwinds_and_names_a_real_stack(void **state)
{
    Fixture *fixture = *state;
    fixture->sample.kernel_frames = (const uint64_t[]){UINT64_MAX - 1, UINT64_MAX - 9};
    fixture->sample.kernel_depth = 2;
    recorder_add(fixture->recorder, &fixture->sample);
    recorder_add(fixture->recorder, &fixture->sample);
    assert_folded(fixture, "_start;*;main;*;set_up;below_big_frame;take_sample;"
                           "kernel_caller_[k];kernel_leaf_[k] 2\n");
}

static void marks_a_stack_that_was_cut(void **state)
{
    Fixture *fixture = *state;
    fixture->piece.size = BIG_FRAME_SIZE / 2;
    fixture->sample.user.stack.omitted[0] = (AddressRange){fixture->piece.address, UINT64_MAX};
    recorder_add(fixture->recorder, &fixture->sample);
    assert_folded(fixture, "[unwind-error:truncated];*below_big_frame;take_sample 1\n");
}

static void does_not_need_the_gap_in_a_big_frame(void **state)
{
    Fixture *fixture = *state;
    const Unwound *unwound = recorder_add(fixture->recorder, &fixture->sample);
    struct stack_gap gap;
    assert_true(stack_gap_find(&fixture->sample.user, unwound, &gap));
    assert_in_range(gap.end - gap.start, BIG_FRAME_SIZE - 4 * PAGE, BIG_FRAME_SIZE);
    memset((char *)fixture->words + (gap.start - fixture->piece.address), 1, gap.end - gap.start);
    assert_int_equal(recorder_add(fixture->recorder, &fixture->sample)->outcome,
                     COUNTER_UNWIND_COMPLETE);
}

static void accounts_for_every_damaged_stack(void **state)
{
    enum {
        ROUNDS = 2000
    };
    Fixture *fixture = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int first = (BIG_FRAME_SIZE - PAGE) / 8, end = MIN(first + PAGE / 2, fixture->piece.size / 8);
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t *word = &fixture->words[g_rand_int_range(random, first, end)];
        *word = fixture->words[g_rand_int_range(random, first, end)] + round % 3;
        recorder_add(fixture->recorder, &fixture->sample);
    }
    g_autoptr(Counters) counters = processes_counters(fixture->processes, 0);
    uint64_t outcomes = 0;
    for (int i = 0; i < UNWIND_OUTCOME_COUNT; i++)
        outcomes += counters->global.value[i];
    assert_int_equal(outcomes, ROUNDS);
    assert_in_range(counters->global.value[COUNTER_UNWIND_COMPLETE], 0, ROUNDS - 1);
    assert_int_equal(recorder_finish(fixture->recorder)->samples, ROUNDS);
}

static void forgets_the_old_program_after_exec(void **state)
{
    Fixture *fixture = *state;
    processes_attach(fixture->processes, getpid());
    processes_note_name(fixture->processes, getpid(), "new", true);
    fixture->sample.kernel_frames = (const uint64_t[]){UINT64_MAX - 1};
    fixture->sample.kernel_depth = 1;
    recorder_add(fixture->recorder, &fixture->sample);
    assert_folded(fixture, "[unwind-error:in_exec];kernel_leaf_[k] 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(unwinds_and_names_a_real_stack, set_up, tear_down),
        cmocka_unit_test_setup_teardown(marks_a_stack_that_was_cut, set_up, tear_down),
        cmocka_unit_test_setup_teardown(does_not_need_the_gap_in_a_big_frame, set_up, tear_down),
        cmocka_unit_test_setup_teardown(accounts_for_every_damaged_stack, set_up, tear_down),
        cmocka_unit_test_setup_teardown(forgets_the_old_program_after_exec, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
