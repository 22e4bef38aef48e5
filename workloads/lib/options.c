// The command line of a workload.
#include "options.h"

#include "flametest/protocol.h"

#include <errno.h>
#include <getopt.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BAD_USAGE = 2
};

typedef enum {
    NUMBER,
    FLAG,
    TEXT,
    HELP
} Kind;

static const struct Option {
    const char *name, *value_name;
    Kind kind;
    size_t offset;
    uint64_t least, most;
    const char *help; // NULL: only the library passes it
} table[] = {
    {FT_OPTION_CPU_MS, "N", NUMBER, offsetof(FtOptions, cpu_ms), 1, 86400000,
     "CPU time a phase (default 500)"},
    {FT_OPTION_WARMUP_MS, "N", NUMBER, offsetof(FtOptions, warmup_ms), 0, 86400000,
     "unjudged work in each new process and library (default 0)"},
    {FT_OPTION_EARLY_WARMUP_MS, "N", NUMBER, offsetof(FtOptions, early_warmup_ms), 0, 86400000,
     "warm up for this long before the first gate, and not after it"},
    {FT_OPTION_HZ, "N", NUMBER, offsetof(FtOptions, hz), 1, 1000000,
     "the profiler's sampling rate (default 997)"},
    {FT_OPTION_SEED, "N", NUMBER, offsetof(FtOptions, seed), 0, INT64_MAX,
     "decides what the case draws at random (default 1)"},
    {FT_OPTION_TRUTH, "FILE", TEXT, offsetof(FtOptions, truth), 0, 0,
     "write what happened to FILE"},
    {FT_OPTION_WAIT, "", FLAG, offsetof(FtOptions, wait), 0, 0,
     "print the pid, and wait for Enter at each gate"},
    {FT_OPTION_SCRATCH, "DIR", TEXT, offsetof(FtOptions, scratch), 0, 0,
     "make files in DIR and leave them, for a profiler that reads them later"},
    {FT_OPTION_GATE_OUT, "FIFO", TEXT, offsetof(FtOptions, gate_out), 0, 0,
     "announce each gate on FIFO"},
    {FT_OPTION_GATE_IN, "FIFO", TEXT, offsetof(FtOptions, gate_in), 0, 0,
     "wait at each gate for a byte from FIFO"},
    {FT_OPTION_PROGRESS, "FILE", TEXT, offsetof(FtOptions, progress), 0, 0,
     "keep a count of progress at the start of FILE"},
    {"--resume", "STATE", TEXT, offsetof(FtOptions, resume), 0, 0, NULL},
    {"--help", "", HELP, 0, 0, 0, "print this text"},
};

enum {
    OPTION_COUNT = sizeof table / sizeof *table
};

static void print_help(const char *program, const char *id)
{
    printf("Usage: %s [OPTION...]\n\nThe workload of flametest's case %s.\n\n", program, id);
    for (const struct Option *option = table; option < table + OPTION_COUNT; option++)
        if (option->help)
            printf("  %s %-*s %s\n", option->name, (int)(19 - strlen(option->name)),
                   option->value_name, option->help);
    puts("\nExits 0; 1 if it was harmed; 2 on bad usage; 77 if this machine cannot host the case;\n"
         "99 if it could not set its case up.");
}

static uint64_t parse_number(const char *program, const struct Option *option, const char *text)
{
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value < option->least ||
        value > option->most) {
        fprintf(stderr, "%s: %s takes a whole number from %llu to %llu, not '%s'\n", program,
                option->name, (unsigned long long)option->least, (unsigned long long)option->most,
                text);
        exit(BAD_USAGE);
    }
    return value;
}

static void set_option(FtOptions *options, const char *program, const struct Option *option)
{
    void *field = (char *)options + option->offset;
    if (option->kind == NUMBER) {
        *(uint64_t *)field = parse_number(program, option, optarg);
    } else if (option->kind == FLAG) {
        *(bool *)field = true;
    } else if (snprintf(field, PATH_MAX, "%s", optarg) >= PATH_MAX) {
        fprintf(stderr, "%s: the value of %s is too long\n", program, option->name);
        exit(BAD_USAGE);
    }
}

void ft_options_parse(FtOptions *options, const char *id, int argc, char **argv)
{
    struct option long_options[OPTION_COUNT + 1] = {{0}};
    for (int i = 0; i < OPTION_COUNT; i++)
        long_options[i] =
            (struct option){table[i].name + strlen("--"), *table[i].value_name != '\0', NULL, 0};

    options->cpu_ms = 500;
    options->hz = 997;
    options->seed = 1;
    int index, found;
    while ((found = getopt_long(argc, argv, "", long_options, &index)) == 0) {
        if (table[index].kind == HELP) {
            print_help(argv[0], id);
            exit(EXIT_SUCCESS);
        }
        set_option(options, argv[0], &table[index]);
    }
    if (found == -1 && optind == argc)
        return;
    if (found == -1)
        fprintf(stderr, "%s: unexpected argument '%s'\n", argv[0], argv[optind]);
    fprintf(stderr, "See '%s --help'.\n", argv[0]);
    exit(BAD_USAGE);
}
