#include "harness/judge/tests/fixtures.h"

#include <string.h>

// The rows leave out what is 0.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define START "_start;__libc_start_main;__libc_start_call_main;"
#define LIBC "@/lib/libc.so.6"
#define SYSCALL "main;read;entry_SYSCALL_64+k;do_syscall_64+k;"
#define ALL_CARRIED (CARRIES_NAMES | CARRIES_MODULES | CARRIES_PIDS | CARRIES_KERNEL_MARKS)

static const char sound[] = "sound", uncounted[] = "uncounted";

typedef struct {
    const char *name, *stack;
    const char *verdict; // one of the two above, or a part of the note on a fault
    unsigned lacks;
} Row;

static Code *made_up_code(bool handles_signals)
{
    static const struct {
        const char *name;
        unsigned traits;
    } functions[] = {
        {"main", CODE_GLOBAL},
        {"top", 0},
        {"middle", 0},
        {"leaf", 0},
        {"jumper", 0},
        {"holder", 0},
        {"callback", CODE_POINTED_TO},
        {"assembly", CODE_IRREGULAR},
        {"tiny", CODE_CALLED_OFTEN | CODE_BRIEF},
        {"often", CODE_CALLED_OFTEN},
        {"frameless", CODE_NO_FRAME_POINTER},
        {"large", CODE_LARGE_FRAME},
    };
    static const struct {
        const char *from;
        CodeLinkKind kind;
        uint32_t line;
        const char *to;
        bool is_jump;
    } links[] = {
        {"main", LINK_CALL, 10, "top"},
        {"main", LINK_OUTSIDE, 11},
        {"top", LINK_CALL, 20, "middle"},
        {"top", LINK_CALL, 21, "jumper"},
        {"top", LINK_CALL, 22, "holder"},
        {"top", LINK_INDIRECT, 23},
        {"middle", LINK_CALL, 30, "leaf"},
        {"middle", LINK_CALL, 31, "assembly"},
        {"middle", LINK_CALL, 32, "tiny"},
        {"middle", LINK_CALL, 33, "often"},
        {"middle", LINK_CALL, 34, "frameless"},
        {"middle", LINK_CALL, 35, "large"},
        {"leaf", LINK_LOOP, 40},
        {"leaf", LINK_LEAF, 41},
        {"jumper", LINK_CALL, 50, "often", true},
        {"holder", LINK_INLINE, 60, "inner"},
        {"holder", LINK_LOOP, 70},
        {"inner", LINK_LOOP, 70},
        {"callback", LINK_LOOP, 80},
        {"assembly", LINK_LOOP, 0},
        {"tiny", LINK_LOOP, 90},
        {"often", LINK_LOOP, 91},
        {"frameless", LINK_LOOP, 92},
        {"large", LINK_LOOP, 93},
    };
    Code *code = code_new();
    code->fewest_start_up_frames = 3;
    code->handles_signals = handles_signals;
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        code_define(code, functions[i].name)->traits = CODE_REAL | functions[i].traits;
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        code_link(code, code_define(code, links[i].from),
                  (CodeLink){links[i].kind,
                             links[i].is_jump,
                             links[i].to ? code_define(code, links[i].to) : NULL,
                             {links[i].line ? code_string(code, "a.c") : NULL, links[i].line}});
    code_finish(code);
    return code;
}

// Free it.
static char *verdict_on(const char *aspect, const char *lines, unsigned lacks, Evidence evidence)
{
    g_autoptr(Expectation) expectation = fixture_expectation("{name: any, never: [absent]}");
    g_autoptr(Profile) profile = fixture_profile(lines, ALL_CARRIED);
    g_autoptr(Judge) judge = judge_new(
        "a/b", expectation, &(JudgeSettings){.sampling = sampling_at_hz(997), .lacks = lacks});
    evidence.profile = profile;
    assert_true(judge_add_round(judge, &evidence, NULL));
    g_autoptr(CaseResult) result = judge_result(judge);
    const CheckResult *check = fixture_check(result, aspect);
    if (check->result == RESULT_FAIL)
        return g_strdup(((const NearStack *)check->near_stacks->pdata[0])->note);
    return g_strdup(check->result == RESULT_PASS ? sound : uncounted);
}

static void try_rows(const char *aspect, const Row *rows, size_t count, bool handles_signals)
{
    g_autoptr(Code) code = made_up_code(handles_signals);
    for (const Row *row = rows; row < rows + count; row++) {
        g_autofree char *lines = g_strconcat(row->stack, " 1000", NULL);
        g_autofree char *verdict = verdict_on(aspect, lines, row->lacks, (Evidence){.code = code});
        if (!strstr(verdict, row->verdict))
            fail_msg("%s: %s", row->name, verdict);
    }
}

static void roots_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"whole", START "main;top;middle;leaf", sound},
        {"whole, with no names in libc", "_=1;_=2;_=3;main;top;middle;leaf", sound},
        {"a thread", "clone3;start_thread;callback", sound},
        {"a label above the root", "app;" START "main;top;middle;leaf", sound},
        {"the kernel's frames first", "entry_SYSCALL_64+k;" START "main;top", sound},
        {"always from main", "main;top;middle;leaf", sound},
        {"a thread that makes another", START "main;pthread_create;clone3", sound},
        {"junk above", "_=1;" START "main;top;middle;leaf", "above the entry point"},
        {"junk with a name", "free=7f00;" START "main;top", "above the entry point"},
        {"junk above a thread", "_=1;clone3;start_thread;callback", "above the entry point"},
        {"a doubled root", "_start;" START "main;top", "doubled"},
        {"no root", "__libc_start_main;__libc_start_call_main;main;top", "ends here"},
        {"no root in a thread", START "main;top 1000\nstart_thread;callback", "ends here"},
        {"frame pointers, not declared", "__libc_start_call_main;main;top", sound},
        {"the same in a thread", "start_thread;callback", sound},
        {"a hole", "_start;__libc_start_main;main;top", "missing between"},
        {"now and then from main", START "main;top 1000\nmain;top", "ends here"},
        {"cut", "middle;leaf", "ends here"},
        {"cut, and marked", "!;middle;leaf", uncounted},
        {"cut at a large frame", "middle;large", uncounted},
        {"cut at assembly", "middle;assembly", uncounted},
        {"cut in an epilogue", "tiny", uncounted},
        {"frame pointers end in libc", "__libc_start_call_main;main;top", sound,
         ABILITY_UNWIND_TABLES},
        {"frame pointers, cut", "middle;leaf", "ends here", ABILITY_UNWIND_TABLES},
        {"no frame pointer", "frameless", uncounted, ABILITY_UNWIND_TABLES},
    };
    try_rows("profile/entry-point", rows, G_N_ELEMENTS(rows), false);
}

static void a_cut_is_measured_against_the_stacks_that_could_show_it(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *lines;
        double failures_counted, faulty, base;
    } rows[] = {
        {"callback 3", 0, 0, 3},
        {"clone3;start_thread;callback 97\ncallback 3", 0, 3, 100},
        {START "main;top 97\nmain;top 3\n" START "main;memcpy" LIBC " 900", 0, 3, 100},
        {START "main;top 97\nmain;top 3\n!;top 5", 5, 3, 100},
        {START "main;top 97\nmain;top 3\n!;top 5", 8, 0, 97},
    };
    g_autoptr(Code) code = made_up_code(false);
    g_autoptr(Expectation) expectation = fixture_expectation("{name: any, never: [absent]}");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Profile) profile = fixture_profile(rows[i].lines, ALL_CARRIED);
        g_autoptr(Counters) counters = counters_new();
        counter_set_add(&counters->global, COUNTER_UNWIND_NO_INFO,
                        (uint64_t)rows[i].failures_counted);
        g_autoptr(Judge) judge =
            judge_new("a/b", expectation, &(JudgeSettings){.sampling = sampling_at_hz(997)});
        Evidence evidence = {.profile = profile, .counters = counters, .code = code};
        assert_true(judge_add_round(judge, &evidence, NULL));
        g_autoptr(CaseResult) result = judge_result(judge);
        const CheckResult *check = fixture_check(result, "profile/entry-point");
        if (check->observed != rows[i].faulty || check->base != rows[i].base)
            fail_msg("%s: %s", rows[i].lines, check->message);
    }
}

static void a_cut_stack_that_is_counted_is_no_fault(void **state G_GNUC_UNUSED)
{
    g_autoptr(Code) code = made_up_code(false);
    g_autoptr(Counters) counters = counters_new();
    counters->global.present[COUNTER_UNWIND_NO_INFO] = true;
    counters->global.value[COUNTER_UNWIND_NO_INFO] = 1000;
    Evidence evidence = {.code = code, .counters = counters};
    g_autofree char *counted = verdict_on("profile/entry-point", "middle;leaf 1000", 0, evidence);
    g_autofree char *more =
        verdict_on("profile/entry-point", "middle;leaf 1000\nleaf 500", 0, evidence);
    assert_string_equal(counted, uncounted);
    assert_non_null(strstr(more, "ends here"));
}

static void calls_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"whole", START "main;top;middle;leaf", sound},
        {"a clone's name", "top;middle.part.0;leaf", sound},
        {"a tail call", "top;often", sound},
        {"a tail call's frame restored", "top;jumper;often", sound},
        {"through a pointer", "top;callback", sound},
        {"through a library", "main;qsort" LIBC ";callback", sound},
        {"a stub", "main;top;abs@plt", sound},
        {"inlined and marked", "top;holder;inner+i", sound},
        {"inlined and not marked", "top;holder;inner", sound},
        {"inlined and left out", "top;holder", sound},
        {"a lost name", "top;_=1;leaf", sound},
        {"a library's twin", "main;top;leaf" LIBC, sound},
        {"a page fault", "main;top;asm_exc_page_fault+k", sound},
        {"a gap that is marked", "main;!;leaf", sound},
        {"a half-built frame", "main;top;tiny", sound},
        {"anything above assembly", "leaf;assembly", sound},
        {"no names", "_=1;_=2", uncounted},
        {"a doubled leaf", "middle;leaf;leaf", "leaf is doubled"},
        {"a doubled caller", "top;middle;middle;leaf", "middle is doubled"},
        {"a dropped caller", "top;leaf", "such as middle is missing"},
        {"a dropped main", "__libc_start_call_main;top;middle;leaf", "caller of top is missing"},
        {"a dropped leaf", "main;top;middle", "middle itself runs only for a moment"},
        {"junk below the leaf", "middle;leaf;_=1000", "leaf calls nothing"},
        {"junk in the middle", "middle;_=1000;leaf", "middle calls leaf directly"},
        {"inlined calls reversed", "top;inner;holder+i", "inner does not call holder"},
        {"another's inlined call", "middle;leaf;inner+i", "leaf does not call inner"},
        {"a handler with no signals", "middle;leaf;callback", "leaf does not call callback"},
        {"tables skip no caller", "main;top;frameless", "top does not call frameless"},
        {"frame pointers may", "main;top;frameless", sound, ABILITY_UNWIND_TABLES},
        {"and in a prologue", "main;often", sound, ABILITY_UNWIND_TABLES},
        {"but not elsewhere", "top;leaf", "missing", ABILITY_UNWIND_TABLES},
        {"nor are they held to what is above libc", "leaf;main;memcpy" LIBC, uncounted,
         ABILITY_UNWIND_TABLES},
    };
    try_rows("profile/call-chain", rows, G_N_ELEMENTS(rows), false);
    static const Row with_signals[] = {
        {"a trampoline", "middle;leaf;__restore_rt" LIBC ";callback", sound},
        {"none", "middle;leaf;callback", sound},
        {"a fault above it", "top;leaf;__restore_rt" LIBC ";callback", "missing"},
    };
    try_rows("profile/call-chain", with_signals, G_N_ELEMENTS(with_signals), true);
}

static void stacks_that_could_hide_a_fault_count_only_beside_one(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *lines;
        double base;
    } rows[] = {
        {"top;middle;leaf 100\ntop;callback 900", 100},
        {"top;middle;leaf 100\ntop;callback 900\ntop;leaf 1", 1001},
    };
    g_autoptr(Code) code = made_up_code(false);
    g_autoptr(Expectation) expectation = fixture_expectation("{name: any, never: [absent]}");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Profile) profile = fixture_profile(rows[i].lines, ALL_CARRIED);
        g_autoptr(Judge) judge =
            judge_new("a/b", expectation, &(JudgeSettings){.sampling = sampling_at_hz(997)});
        assert_true(judge_add_round(judge, &(Evidence){.profile = profile, .code = code}, NULL));
        g_autoptr(CaseResult) result = judge_result(judge);
        assert_true(fixture_check(result, "profile/call-chain")->base == rows[i].base);
    }
}

static void a_child_may_run_the_main_of_another_program(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *lines;
        bool is_faulty;
    } rows[] = {
        {"main;compress;main;deflate 1000 200", false},
        {"main;main;deflate 1000 200", false},
        {"main;main;deflate 1000 100", true},
        {"main;main;top;middle;leaf 1000 200", true},
    };
    g_autoptr(Code) code = made_up_code(false);
    g_autoptr(Truth) truth = fixture_truth("ok", "'phases': []");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *verdict = verdict_on("profile/call-chain", rows[i].lines, 0,
                                              (Evidence){.code = code, .truth = truth});
        if (rows[i].is_faulty ? !strstr(verdict, "doubled") : !g_str_equal(verdict, uncounted))
            fail_msg("%s: %s", rows[i].lines, verdict);
    }
}

static void kernel_frames_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"a system call", SYSCALL "__x64_sys_read+k;vfs_read+k", sound},
        {"an interrupt in it", SYSCALL "asm_sysvec_apic+k;sysvec_apic+k", sound},
        {"arm64", "main;el0t_64_sync+k;el0t_64_sync_handler+k;el0_svc+k;__arm64_sys_read+k", sound},
        {"a module without the mark", SYSCALL "ext4_read", sound},
        {"perf's end marker", "!=ffffffffffffffff;" SYSCALL "vfs_read+k", sound},
        {"none", "main;top", uncounted},
        {"reversed", "main;vfs_read+k;do_syscall_64+k;entry_SYSCALL_64+k", "out of order"},
        {"reversed on arm64", "main;__arm64_sys_read+k;el0_svc+k", "out of order"},
        {"a reversed interrupt", "main;sysvec_apic+k;asm_sysvec_apic+k", "out of order"},
        {"above the user's", "entry_SYSCALL_64+k;read" LIBC, "a user frame"},
        {"a doubled leaf", SYSCALL "f=ffff800010+k;f=ffff800010+k", "doubled"},
        {"PERF_CONTEXT_KERNEL", SYSCALL "_=ffffffffffffff80+k", "marker"},
        {"PERF_CONTEXT_USER less one", "main;_=fffffffffffffdff+k", "marker"},
    };
    try_rows("profile/kernel-stack", rows, G_N_ELEMENTS(rows), false);
}

static void lines_are_judged(void **state G_GNUC_UNUSED)
{
    static const Row rows[] = {
        {"right", "top%/src/a.c:20;middle%a.c:30;leaf%a.c:40", sound},
        {"a tail call", "top%a.c:21;often%a.c:91", sound},
        {"inlined", "holder%a.c:60;inner%a.c:70+i", sound},
        {"inlined and left out", "holder%a.c:70", sound},
        {"a call of a library", "main%a.c:11;read%read.c:26" LIBC, sound},
        {"a page fault in an epilogue", "leaf%a.c:41;asm_exc_page_fault+k", sound},
        {"none", "middle;leaf", uncounted},
        {"no DWARF to compare with", "assembly%a.S:7", uncounted},
        {"a wrong call is the call chain's", "top%a.c:20;leaf", uncounted},
        {"the leaf's", "middle%a.c:30;leaf%a.c:41", "a.c:41, but leaf spends its time at a.c:40"},
        {"the call's", "middle%a.c:31;leaf%a.c:40", "middle calls leaf at a.c:30"},
        {"the file", "middle%b.c:30;leaf%a.c:40", "says b.c:30"},
        {"the loop's for each level", "holder%a.c:70;inner%a.c:70+i",
         "holder calls inner at a.c:60"},
        {"not claimed", "leaf%a.c:41", uncounted, ABILITY_LINES},
    };
    try_rows("profile/source-lines", rows, G_N_ELEMENTS(rows), false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_are_judged),
        cmocka_unit_test(a_cut_stack_that_is_counted_is_no_fault),
        cmocka_unit_test(a_cut_is_measured_against_the_stacks_that_could_show_it),
        cmocka_unit_test(calls_are_judged),
        cmocka_unit_test(stacks_that_could_hide_a_fault_count_only_beside_one),
        cmocka_unit_test(a_child_may_run_the_main_of_another_program),
        cmocka_unit_test(kernel_frames_are_judged),
        cmocka_unit_test(lines_are_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
