#include "harness/cli/command_name.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define ASSIGNMENT "^\\w+="
#define WORKLOAD "^(\\{command\\}$|\\$[{]?[@*\\d])"
#define WRAPPER "^(env|exec|sudo|nice|nohup|setsid|stdbuf|taskset|chrt|timeout|setarch|npx|uvx)$"
#define SHELL "^(ba|da|z|k)?sh$"
#define INTERPRETER "^(python[\\d.]*|pypy[\\d.]*|node|nodejs|bun|deno|perl|ruby|java|dotnet)$"
#define LOADED "(?:LD_PRELOAD=|-agentpath:|-agentlib:|-javaagent:|--require[= ]|--import[= ])"

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

// What the pattern's group matches, or NULL.
static char *capture(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *find_program(char *const *words);

// The command that is given the workload is the profiler's; failing that, the first.
static char *find_in_script(const char *script)
{
    g_auto(GStrv) commands = g_strsplit_set(script, ";&|\n", 0);
    char **chosen = commands;
    while (*chosen && !matches("\\{(command|pid|cgroup)\\}|\\$[@*]", *chosen))
        chosen++;
    const char *command = *chosen ? *chosen : *commands;
    g_auto(GStrv) words = NULL;
    return command && g_shell_parse_argv(command, NULL, &words, NULL) ? find_program(words) : NULL;
}

// With no script but the workload, the profiler is built in, and an option turns it on.
static char *find_in_interpreter(const char *name, char *const *arguments)
{
    for (char *const *word = arguments; *word && !matches(WORKLOAD, *word); word++) {
        if (word[1] && matches(SHELL, name) && matches("^-\\w*c$", *word))
            return find_in_script(word[1]);
        if (word[1] && matches("^(-\\w*m|-jar|-r)$", *word))
            return g_path_get_basename(word[1]);
        if (!matches(SHELL, name) && matches("^(-c|-e|--require|--import)$", *word))
            return NULL;
        if (word[1] && matches("^(-X|-W|-o|-cp|-classpath|--[\\w-]+-(dir|name|interval))$", *word))
            word++;
        else if (**word != '-')
            return g_path_get_basename(*word);
    }
    g_autofree char *option = *arguments ? capture("^--([\\w-]*prof)", *arguments) : NULL;
    return option ? g_strconcat(name, "-", option, NULL) : NULL;
}

// NULL if the words start no program but the workload.
static char *find_program(char *const *words)
{
    for (; *words && !matches(WORKLOAD, *words); words++) {
        g_autofree char *name = g_path_get_basename(*words);
        if (words[1] && matches("^-[uC]$", *words))
            words++;
        else if (matches(SHELL, name) || matches(INTERPRETER, name))
            return find_in_interpreter(name, words + 1);
        else if (!matches(WRAPPER, name) && !matches(ASSIGNMENT "|^-|^[\\d.,-]+[smh]?$", *words))
            return g_steal_pointer(&name);
    }
    return NULL;
}

char *command_name(char *const *words)
{
    char *program = find_program(words);
    if (program)
        return program;
    g_autofree char *line = g_strjoinv(" ", (char **)words);
    g_autofree char *library = capture(LOADED "[\"']?([^\\s:=;\"']+)", line);
    if (library)
        return g_path_get_basename(library);
    g_autofree char *option = capture("NODE_OPTIONS=[\"']?--([\\w-]*prof)", line);
    return option ? g_strconcat("node-", option, NULL) : g_strdup("unnamed");
}
