#include "harness/judge/tests/fixtures.h"

#include "harness/suite/expectation_file.h"
#include "harness/suite/truth_file.h"

#include <math.h>
#include <string.h>

static const Frame *parse_frame(Profile *profile, char *word)
{
    Frame frame = {.function = word};
    char *flag = strchr(word, '+');
    if (flag) {
        frame.flags = flag[1] == 'k'   ? FRAME_KERNEL
                      : flag[1] == 'n' ? FRAME_NAMED_BY_US
                                       : FRAME_INLINED;
        *flag = '\0';
    }
    char *address = strchr(word, '=');
    if (address) {
        frame.address = g_ascii_strtoull(address + 1, NULL, 16);
        *address = '\0';
    }
    char *place = strchr(word, '%');
    if (place) {
        *place++ = '\0';
        frame.file = strsep(&place, ":");
        frame.line = g_ascii_strtoull(place, NULL, 10);
    }
    char *at = strstr(word, "@/");
    Module module = {.path = at ? at + 1 : NULL};
    if (at) {
        *at = '\0';
        frame.module = &module;
    }
    if (g_str_equal(word, "!"))
        frame.flags = FRAME_ERROR;
    if (g_str_equal(word, "_"))
        frame.function = NULL;
    return profile_frame(profile, &frame);
}

const Stack *fixture_add_stack(Profile *profile, const char *frames, Stack labels)
{
    g_auto(GStrv) words = g_strsplit(frames, ";", 0);
    labels.depth = g_strv_length(words);
    g_autofree const Frame **parsed = g_new(const Frame *, labels.depth + 1);
    for (uint32_t i = 0; i < labels.depth; i++)
        parsed[i] = parse_frame(profile, words[i]);
    labels.frames = parsed;
    profile_add(profile, &labels);
    return profile->stacks->pdata[profile->stacks->len - 1];
}

Profile *fixture_profile(const char *lines, unsigned carries)
{
    Profile *profile = profile_new();
    profile->carries = carries;
    g_auto(GStrv) rows = g_strsplit(lines, "\n", 0);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) words = g_strsplit(*row, " ", 0);
        int32_t pid = words[2] ? g_ascii_strtoll(words[2], NULL, 10) : 100;
        fixture_add_stack(profile, words[0],
                          (Stack){.count = g_ascii_strtod(words[1], NULL),
                                  .pid = carries & CARRIES_PIDS ? pid : 0,
                                  .tid = pid,
                                  .thread_name = words[2] ? words[3] : NULL});
    }
    return profile;
}

Pattern *fixture_pattern(const char *text, GError **error)
{
    g_autoptr(Pattern) pattern = pattern_new();
    g_auto(GStrv) alternatives = g_strsplit(text, " | ", 0);
    for (char **alternative = alternatives; *alternative; alternative++) {
        g_auto(GStrv) words = g_strsplit(*alternative, " ", 0);
        if (!pattern_add(pattern, (const char *const *)words, error))
            return NULL;
    }
    return g_steal_pointer(&pattern);
}

Expectation *fixture_expectation(const char *checks)
{
    g_autofree char *text = g_strdup_printf("title: Test\nchecks: [%s]\n", checks);
    g_autoptr(GError) error = NULL;
    g_autoptr(YamlNode) root = yaml_tree_parse("test.yaml", text, &error);
    Expectation *expectation = root ? expectation_from_tree(root, &error) : NULL;
    if (!expectation)
        fail_msg("%s", error->message);
    return expectation;
}

Truth *fixture_truth(const char *status, const char *members)
{
    g_autofree char *text = g_strdup_printf(
        "{'version': 1, 'case': 'a/b', 'seed': 7, 'status': '%s', 'reason': 'a reason', "
        "'processes': [{'role': 'main', 'pid': 100}, {'role': 'child', 'pid': 200}], %s}",
        status, members);
    g_autoptr(GError) error = NULL;
    Truth *truth = truth_parse("truth.json", g_strdelimit(text, "'", '"'), &error);
    if (!truth)
        fail_msg("%s", error->message);
    return truth;
}

const CheckResult *fixture_check(const CaseResult *result, const char *name)
{
    for (guint i = 0; i < result->checks->len; i++) {
        const CheckResult *check = result->checks->pdata[i];
        if (g_str_equal(check->name, name))
            return check;
    }
    fail_msg("there is no check %s", name);
    abort();
}

// Counts outwards from the mode, until the chances passed add up to a uniform draw.
double fixture_poisson(GRand *random, double mean)
{
    if (mean == 0)
        return 0;
    double low = floor(mean), high = low;
    double at_low = exp(low * log(mean) - mean - lgamma(low + 1)), at_high = at_low;
    double left = g_rand_double(random) - at_low;
    while (left > 0 && at_high > 1e-18) {
        at_high *= mean / ++high;
        left -= at_high;
        if (left <= 0 || low == 0)
            continue;
        at_low *= low-- / mean;
        left -= at_low;
        if (left <= 0)
            return low;
    }
    return high;
}
