// The aspects about a profile's own values, each on right designs and on wrong ones.
#include "harness/judge/inspection.h"
#include "harness/judge/tests/fixtures.h"
#include "harness/judge/value_aspects.h"

#define MS INT64_C(1000000)
#define RUN_START (INT64_C(1767225600007) * MS)
#define SINCE_BOOT (INT64_C(5000003) * MS)

// The run takes 1100 ms. The workload is let go after 50 and done after 1050, and in between works
// from 400 to 600.
static Moment moment_at(int64_t ms)
{
    return (Moment){RUN_START + ms * MS, SINCE_BOOT + ms * MS};
}

typedef struct {
    Truth *truth;
    Profile *profile;
    Evidence evidence;
    JudgeSettings settings;
} Scene;

static Scene scene_new(void)
{
    Scene scene = {
        .truth =
            fixture_truth("ok", "'phases': [{'name': 'work', 'cpu_ns': 200000000}], 'threads': ["
                                "{'pid': 100, 'tid': 101, 'cpu_ns': 20000000}, "
                                "{'pid': 100, 'tid': 102, 'cpu_ns': 180000000}]"),
        .profile = profile_new(),
        .evidence.events = {.watched = true, .began = moment_at(0), .ended = moment_at(1100)},
        .settings.sampling = sampling_at_hz(1000),
    };
    g_free(g_array_index(scene.truth->processes, TruthProcess, 1).role);
    g_array_set_size(scene.truth->processes, 1);
    scene.truth->times =
        (TruthTimes){moment_at(50), moment_at(400), moment_at(600), moment_at(1050)};
    scene.profile->carries = CARRIES_NAMES | CARRIES_MODULES | CARRIES_PIDS | CARRIES_TIDS;
    scene.profile->timing.carries_period = scene.profile->timing.carries_times = true;
    return scene;
}

static void scene_clear(Scene *scene)
{
    truth_free(scene->truth);
    profile_free(scene->profile);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

static void expect(const char *name, Scene *scene, const Aspect *aspect, Result expected)
{
    scene->evidence.truth = scene->truth;
    scene->evidence.profile = scene->profile;
    g_autoptr(Round) round = round_new(&scene->evidence, &scene->settings);
    round->number = 1;
    g_autoptr(GPtrArray) verdicts = verdicts_new();
    Verdict *verdict = inspection_add(verdicts, aspect, 8);
    verdict->type->add_round(verdict, round);
    CheckResult *check = verdict_result(verdict);
    g_autoptr(CaseResult) owner = case_result_new("a/b");
    g_ptr_array_add(owner->checks, check);
    if (check->result != expected)
        fail_msg("%s: %s: %s", name, result_name(check->result), check->message);
}

static void period(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name;
        double samples, period_ns, column_ms;
        Result result;
        Exactness exactness;
    } rows[] = {
        {"right", 200, 1000000, 200, RESULT_PASS, 0},
        {"detuned", 206, 970000, 199.8, RESULT_PASS, 0},
        {"samples are lost", 50, 1000000, 50, RESULT_PASS, 0},
        {"a lower rate, truly stated", 50, 4000000, 200, RESULT_PASS, 0},
        {"times that were measured", 150, 1000000, 200, RESULT_PASS, 0},
        {"only a column", 200, 0, 200, RESULT_PASS, 0},
        {"neither", 200, 0, 0, RESULT_SKIP, 0},
        {"microseconds", 200, 1000, 0.2, RESULT_FAIL, 0},
        {"a default", 200, 10000000, 2000, RESULT_FAIL, 0},
        {"a tenth too long", 200, 1100000, 220, RESULT_FAIL, 0},
        {"a column that is not summed", 200, 1000000, 8, RESULT_FAIL, 0},
        {"a column a tenth too large", 200, 1000000, 220, RESULT_FAIL, 0},
        {"no exact rate", 200, 3000000, 600, RESULT_PASS, PERIOD_NOMINAL},
        {"no exact rate, and microseconds", 200, 1000, 0.2, RESULT_FAIL, PERIOD_NOMINAL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Scene) scene = scene_new();
        fixture_add_stack(scene.profile, "main", (Stack){.pid = 100, .count = rows[i].samples});
        scene.settings.sampling.exactness = rows[i].exactness;
        scene.profile->period_ns = rows[i].period_ns;
        scene.profile->timing.column_ns = rows[i].column_ms * MS;
        scene.profile->timing.column_samples = rows[i].column_ms > 0 ? rows[i].samples : 0;
        expect(rows[i].name, &scene, &period_aspect, rows[i].result);
    }
}

#define AT(ms) (RUN_START + (ms)*MS)
#define FROM_TO(from, to) .start_ns = AT(from), .duration_ns = ((to) - (from)) * MS
#define SAMPLED(from, to) .timestamps = {200, AT(from), AT(to)}

static void intervals(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name;
        Result result;
        Interval intervals[2];
        bool is_shared;
    } rows[] = {
        {"right", RESULT_PASS, {{FROM_TO(20, 1070), SAMPLED(400, 600)}}, false},
        {"only a start", RESULT_PASS, {{.start_ns = AT(20)}}, false},
        {"only a duration", RESULT_PASS, {{.duration_ns = 1050 * MS}}, false},
        {"whole seconds", RESULT_PASS, {{FROM_TO(-7, 1993)}}, false},
        {"no idle intervals", RESULT_PASS, {{FROM_TO(300, 500)}, {FROM_TO(500, 700)}}, false},
        {"an agent's one interval", RESULT_PASS, {{FROM_TO(300, 700)}}, true},
        {"another process", RESULT_PASS, {{FROM_TO(20, 1070)}, {.pid = 9, .start_ns = 1}}, true},
        {"nothing", RESULT_SKIP, {{0}}, false},
        {"microseconds", RESULT_FAIL, {{.start_ns = AT(20) / 1000, .duration_ns = 1050000}}, false},
        {"since the boot", RESULT_FAIL, {{.start_ns = SINCE_BOOT}}, false},
        {"the start is the end", RESULT_FAIL, {{FROM_TO(1070, 2120)}}, false},
        {"only a start, at the end", RESULT_FAIL, {{.start_ns = AT(1070)}}, false},
        {"too long", RESULT_FAIL, {{FROM_TO(20, 1200)}}, false},
        {"only a duration, too long", RESULT_FAIL, {{.duration_ns = 2100 * MS}}, false},
        {"too short", RESULT_FAIL, {{FROM_TO(20, 900)}}, false},
        {"negative", RESULT_FAIL, {{FROM_TO(20, 10)}}, false},
        {"the busy stretch", RESULT_FAIL, {{FROM_TO(399, 601)}}, false},
        {"an agent's span of samples", RESULT_FAIL, {{FROM_TO(400, 600), SAMPLED(400, 600)}}, true},
        {"a sample before the start",
         RESULT_FAIL,
         {{FROM_TO(20, 500)}, {FROM_TO(500, 1070), SAMPLED(400, 600)}},
         false},
        {"a sample after the end",
         RESULT_FAIL,
         {{FROM_TO(20, 500), SAMPLED(400, 600)}, {FROM_TO(500, 1070)}},
         false},
        {"starts that fall",
         RESULT_FAIL,
         {{.pid = 100, FROM_TO(300, 500)}, {.pid = 100, FROM_TO(200, 700)}},
         true},
        {"files in any order",
         RESULT_PASS,
         {{.pid = 100, FROM_TO(500, 700)}, {.file = 1, .pid = 100, FROM_TO(300, 500)}},
         true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Scene) scene = scene_new();
        fixture_add_stack(scene.profile, "main", (Stack){.pid = 100, .count = 200});
        g_array_append_vals(scene.profile->timing.intervals, rows[i].intervals, 2);
        scene.settings.shared_profile = rows[i].is_shared;
        expect(rows[i].name, &scene, &times_aspect, rows[i].result);
    }
}

static void times_are_true_of_what_was_recorded(void **state G_GNUC_UNUSED)
{
    g_auto(Scene) scene = scene_new();
    g_array_append_vals(scene.profile->timing.intervals, &(Interval){FROM_TO(20, 450)}, 1);
    fixture_add_stack(scene.profile, "main", (Stack){.pid = 100, .count = 50});
    expect("it stopped early", &scene, &times_aspect, RESULT_PASS);
    fixture_add_stack(scene.profile, "main", (Stack){.pid = 100, .count = 150});
    expect("it did not", &scene, &times_aspect, RESULT_FAIL);
    scene.truth->times.finished.monotonic_ns -= 600 * MS;
    expect("the date was set", &scene, &times_aspect, RESULT_PASS);
    scene.truth->times = (TruthTimes){0};
    expect("an older truth", &scene, &times_aspect, RESULT_SKIP);
}

static void timestamps(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name;
        int64_t first_ns, length_ms;
        bool are_dates;
        Result result;
    } rows[] = {
        {"dates", AT(400), 200, true, RESULT_PASS},
        {"dates since the boot", SINCE_BOOT, 200, true, RESULT_FAIL},
        {"dates of the report", AT(800), 200, true, RESULT_FAIL},
        {"any origin", SINCE_BOOT, 200, false, RESULT_PASS},
        {"too fast a clock", SINCE_BOOT, 2000, false, RESULT_FAIL},
        {"too slow a clock", SINCE_BOOT, 20, false, RESULT_FAIL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Scene) scene = scene_new();
        Timestamps times = {200, rows[i].first_ns, rows[i].first_ns + rows[i].length_ms * MS};
        fixture_add_stack(scene.profile, "main",
                          (Stack){.pid = 100, .tid = 100, .count = 200, .timestamps = times});
        scene.profile->timing.timestamps_are_dates = rows[i].are_dates;
        expect(rows[i].name, &scene, &times_aspect, rows[i].result);
    }
}

static void thread_ids(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *frames;
        int32_t pid, tid;
        Result result;
    } rows[] = {
        {"the leader", "_start;main;f", 100, 100, RESULT_PASS},
        {"a thread", "ft_thread_main;f", 100, 102, RESULT_PASS},
        {"a thread with no root", "f", 100, 102, RESULT_PASS},
        {"a thread, with no pids", "ft_thread_main;f", 0, 102, RESULT_PASS},
        {"the profiler's own thread", "start_thread;f", 100, 103, RESULT_SKIP},
        {"an unlisted child, with no pids", "main;f", 0, 103, RESULT_SKIP},
        {"a thread in exec", "ft_thread_main;ft_exec;execve", 100, 100, RESULT_SKIP},
        {"pthread_self", "ft_thread_main;f", 100, 0, RESULT_UNSUPPORTED},
        {"the tid is the pid", "ft_thread_main;f", 100, 100, RESULT_FAIL},
        {"the same with no pids", "ft_thread_main;f", 0, 100, RESULT_FAIL},
        {"the pid is the tid", "ft_thread_main;f", 102, 102, RESULT_FAIL},
        {"no thread of ours", "ft_thread_main;f", 100, 103, RESULT_FAIL},
        {"a thread's id on the leader", "main;f", 100, 102, RESULT_FAIL},
        {"another thread's samples", "ft_thread_main;f", 100, 101, RESULT_FAIL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Scene) scene = scene_new();
        scene.profile->carries ^= rows[i].pid ? 0 : CARRIES_PIDS;
        fixture_add_stack(scene.profile, rows[i].frames,
                          (Stack){.pid = rows[i].pid, .tid = rows[i].tid, .count = 200});
        fixture_add_stack(
            scene.profile, "g",
            (Stack){.pid = rows[i].pid ? 100 : 0, .tid = rows[i].tid ? 100 : 0, .count = 1});
        expect(rows[i].name, &scene, &thread_ids_aspect, rows[i].result);
    }
}

#define APP_ID "00112233445566778899aabbccddeeff00112233"
#define PLUGIN_ID "0123456789abcdef"
#define BASE UINT64_C(0x555500000000)
#define TEXT BASE + 0x2000, BASE + 0x4000

// Its code lies at 0x2000, and at 0x1000 in the file. The function is at 0x2100.
static CodeFile *file_with(const char *path, const char *build_id, const char *function)
{
    CodeFile *file = code_file_new();
    file->path = g_strdup(path);
    file->build_id = g_strdup(build_id);
    file->hash = g_strconcat("ffff", build_id, NULL);
    file->mtime_ns = 7;
    g_array_append_vals(file->segments, &(CodeSegment){0x2000, 0x2000, 0x1000}, 1);
    code_file_add_function(file, function, 0x2100, 0x40);
    return file;
}

static void mappings(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *function;
        Module module;
        uint64_t address;
        Result in_a_run, of_another_day;
    } rows[] = {
#define BOTH(result) result, result
        {"right", "work", {"/w/app", APP_ID, TEXT, 0x1000}, BASE + 0x2110, BOTH(RESULT_PASS)},
        {"a last call", "work", {"/w/app", APP_ID, TEXT, 0x1000}, BASE + 0x2140, BOTH(RESULT_PASS)},
        {"no build id", "work", {"/w/app", NULL, TEXT, 0x1000}, BASE + 0x2110, BOTH(RESULT_PASS)},
        {"an agent's",
         NULL,
         {"app", "ffff" APP_ID, 0x2000, 0x4000, 0x1000},
         0x2110,
         BOTH(RESULT_PASS)},
        {"an ELF address", "work", {"/w/app", APP_ID, TEXT, 0x1000}, 0x2110, BOTH(RESULT_PASS)},
        {"an offset", "work", {"/w/app", APP_ID, 0, 0, 0}, 0x1110, BOTH(RESULT_PASS)},
        {"a padded id",
         "plug",
         {"/w/app+p.so", PLUGIN_ID "0000", TEXT, 0x1000},
         BASE + 0x2110,
         BOTH(RESULT_PASS)},
        {"mounted over",
         "plug",
         {"/w/app", PLUGIN_ID, TEXT, 0x1000},
         BASE + 0x2110,
         BOTH(RESULT_PASS)},
        {"mounted over, with no id",
         "plug",
         {"/w/app", NULL, TEXT, 0x1000},
         BASE + 0x2110,
         BOTH(RESULT_PASS)},
        {"replaced",
         "f",
         {"/w/app (deleted)", "abcdabcd", TEXT, 0},
         BASE + 0x2110,
         BOTH(RESULT_PASS)},
        {"a container's libc",
         "f",
         {"/lib/libc.so.6", "abcdabcd", TEXT, 0},
         BASE + 0x2110,
         BOTH(RESULT_PASS)},
        {"no range", "work", {"/w/app", APP_ID, 0, 0, 0}, BASE + 0x2110, BOTH(RESULT_SKIP)},
        {"a cut id",
         "work",
         {"/w/app", "0011223344556677", TEXT, 0x1000},
         BASE + 0x2110,
         BOTH(RESULT_FAIL)},
        {"a wrong id",
         "work",
         {"/w/app", "abcdabcd", TEXT, 0x1000},
         BASE + 0x2110,
         RESULT_FAIL,
         RESULT_PASS},
        {"another file's id",
         "work",
         {"/w/app", PLUGIN_ID, TEXT, 0x1000},
         BASE + 0x2110,
         BOTH(RESULT_FAIL)},
        {"no offset", NULL, {"/w/app", APP_ID, TEXT, 0}, BASE + 0x2110, BOTH(RESULT_FAIL)},
        {"the address for the offset",
         "work",
         {"/w/app", APP_ID, TEXT, 0x2000},
         BASE + 0x2110,
         BOTH(RESULT_FAIL)},
        {"the same with no id",
         "work",
         {"/w/app", NULL, TEXT, 0x2000},
         BASE + 0x2110,
         RESULT_FAIL,
         RESULT_PASS},
        {"another mapping",
         "f",
         {"/w/app", APP_ID, TEXT, 0x1000},
         BASE + 0x9000,
         BOTH(RESULT_FAIL)},
        {"libc's mapping",
         "work",
         {"/lib/libc.so.6", NULL, TEXT, 0},
         BASE + 0x9000,
         BOTH(RESULT_FAIL)},
    };
    g_autoptr(Code) code = code_new();
    g_ptr_array_add(code->files, file_with("/w/app", APP_ID, "work.cold"));
    g_ptr_array_add(code->files, file_with("/w/app+p.so", PLUGIN_ID, "plug"));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Scene) scene = scene_new();
        const Frame *frame = profile_frame(scene.profile, &(Frame){.function = rows[i].function,
                                                                   .module = &rows[i].module,
                                                                   .address = rows[i].address});
        profile_add(scene.profile, &(Stack){&frame, 1, .pid = 100, .count = 200});
        scene.profile->addresses = ADDRESS_IN_MAPPING;
        scene.evidence.code = code;
        expect(rows[i].name, &scene, &mappings_aspect, rows[i].in_a_run);
        scene.evidence.events = (Events){0};
        expect(rows[i].name, &scene, &mappings_aspect, rows[i].of_another_day);
        scene.truth->program_mtime_ns = 7;
        expect(rows[i].name, &scene, &mappings_aspect, rows[i].in_a_run);
    }
}

// The first module is the main process's, and the second has its base name.
static void namesakes_are_other_files(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *first_id, *second_id;
        int32_t second_pid;
        Result result;
    } rows[] = {
        {"in a child", APP_ID, "abcdabcd", 101, RESULT_PASS},
        {"in a child, with no id", APP_ID, NULL, 101, RESULT_PASS},
        {"in a child, and no file has an id", NULL, NULL, 101, RESULT_PASS},
        {"after an exec", APP_ID, "abcdabcd", 100, RESULT_PASS},
        {"the program's own id is wrong", "12341234", "abcdabcd", 101, RESULT_FAIL},
        {"a child's id is cut", APP_ID, "0011223344556677", 101, RESULT_FAIL},
    };
    g_autoptr(Code) code = code_new();
    g_ptr_array_add(code->files, file_with("/w/app", APP_ID, "work"));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Scene) scene = scene_new();
        g_array_append_vals(scene.truth->processes, &(TruthProcess){g_strdup("child"), 101}, 1);
        Module own = {"app", rows[i].first_id, 0x2000, 0x4000, 0x1000};
        Module other = {"app", rows[i].second_id, 0x8000, 0x9000, 0x8000};
        const Frame *frames[] = {
            profile_frame(scene.profile, &(Frame){.module = &own, .address = 0x2110}),
            profile_frame(scene.profile, &(Frame){.module = &other, .address = 0x8110})};
        profile_add(scene.profile, &(Stack){frames, 1, .pid = 100, .count = 200});
        profile_add(scene.profile,
                    &(Stack){frames + 1, 1, .pid = rows[i].second_pid, .count = 200});
        scene.profile->addresses = ADDRESS_IN_MAPPING;
        scene.evidence.code = code;
        expect(rows[i].name, &scene, &mappings_aspect, rows[i].result);
    }
}

static void build_ids_are_owed(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *name, *of_program, *of_plugin;
        bool was_given_in_control;
        Result result;
    } rows[] = {
        {"both", APP_ID, PLUGIN_ID, true, RESULT_PASS},
        {"never any", NULL, NULL, false, RESULT_PASS},
        {"only ever hashes", "ffff" APP_ID, "ffff" PLUGIN_ID, false, RESULT_PASS},
        {"none after the control", NULL, NULL, true, RESULT_FAIL},
        {"hashes after the control", "ffff" APP_ID, "ffff" PLUGIN_ID, true, RESULT_FAIL},
        {"of one file only", APP_ID, NULL, false, RESULT_FAIL},
        {"a hash for one file", APP_ID, "ffff" PLUGIN_ID, false, RESULT_FAIL},
    };
    g_autoptr(Code) code = code_new();
    g_ptr_array_add(code->files, file_with("/w/app", APP_ID, "work"));
    g_ptr_array_add(code->files, file_with("/w/app+p.so", PLUGIN_ID, "plug"));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Scene) scene = scene_new();
        Module modules[] = {{"/w/app", rows[i].of_program, TEXT, 0x1000},
                            {"/w/app+p.so", rows[i].of_plugin, TEXT, 0x1000}};
        const Frame *frames[G_N_ELEMENTS(modules)];
        for (size_t j = 0; j < G_N_ELEMENTS(modules); j++)
            frames[j] = profile_frame(scene.profile,
                                      &(Frame){.module = &modules[j], .address = BASE + 0x2110});
        profile_add(scene.profile, &(Stack){frames, 2, .pid = 100, .count = 200});
        scene.profile->addresses = ADDRESS_IN_MAPPING;
        scene.evidence.code = code;
        const char *owed[] = {rows[i].was_given_in_control ? mappings_aspect.name : NULL, NULL};
        scene.settings.owed = owed;
        expect(rows[i].name, &scene, &mappings_aspect, rows[i].result);
    }
}

static void thread_names_are_owed(void **state G_GNUC_UNUSED)
{
    for (int is_guessed = 0; is_guessed <= 1; is_guessed++) {
        g_auto(Scene) scene = scene_new();
        const Frame *frame = profile_frame(scene.profile, &(Frame){.function = "work"});
        profile_add(scene.profile, &(Stack){&frame, 1, .pid = 100, .count = 200});
        scene.profile->guesses_threads = is_guessed;
        const char *owed[] = {thread_ids_aspect.name, NULL};
        scene.settings.owed = owed;
        expect(is_guessed ? "roots that may be names" : "no names after the control", &scene,
               &thread_ids_aspect, is_guessed ? RESULT_UNSUPPORTED : RESULT_FAIL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(period),
        cmocka_unit_test(intervals),
        cmocka_unit_test(times_are_true_of_what_was_recorded),
        cmocka_unit_test(timestamps),
        cmocka_unit_test(thread_ids),
        cmocka_unit_test(mappings),
        cmocka_unit_test(namesakes_are_other_files),
        cmocka_unit_test(build_ids_are_owed),
        cmocka_unit_test(thread_names_are_owed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
