#include "harness/cli/command_name.h"

#include <glib.h>
#include <setjmp.h>
#include <stdint.h>

#include <cmocka.h>

static void the_profiler_is_named_and_not_what_starts_it(void **state G_GNUC_UNUSED)
{
    static const char *const rows[][2] = {
        {"/opt/bin/spy -o {profile} -- {command}", "spy"},
        {"{here}/spy.sh {command}", "spy.sh"},
        {"/usr/bin/env -u HOME RATE={hz} taskset -c 0,1 timeout 5s spy {command}", "spy"},
        {"env LD_PRELOAD=/lib/libspy.so:other.so OUT={profile} {command}", "libspy.so"},
        {"env LD_PRELOAD=/lib/libhelper.so spy {command}", "spy"},
        {"sh -c 'export LD_PRELOAD=libspy.so; exec \"$@\"' sh {command}", "libspy.so"},
        {"bash -ec 'cd {tmp} && exec spy -p {pid} 2>&1'", "spy"},
        {"sh tools/spy.sh {command}", "spy.sh"},
        {"python3.12 -u -X dev tools/spy.py {command}", "spy.py"},
        {"python3 -m spy.run -o {profile} {command}", "spy.run"},
        {"node --cpu-prof --cpu-prof-dir {dir} {command}", "node-cpu-prof"},
        {"node --require ./spy.js {command}", "spy.js"},
        {"env NODE_OPTIONS='--cpu-prof --cpu-prof-dir={dir}' {command}", "node-cpu-prof"},
        {"java -Xmx1g -jar /opt/spy.jar {pid}", "spy.jar"},
        {"env JAVA_TOOL_OPTIONS=-agentpath:/lib/libspy.so=start {command}", "libspy.so"},
        {"sh -c '' {command}", "unnamed"},
        {"{command}", "unnamed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(GStrv) words = NULL;
        assert_true(g_shell_parse_argv(rows[i][0], NULL, &words, NULL));
        g_autofree char *name = command_name(words);
        assert_string_equal(name, rows[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_profiler_is_named_and_not_what_starts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
