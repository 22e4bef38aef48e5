// Writing down what the case did: the truth file, and a line for a person.
#include "state.h"

#include <stdio.h>

static const char *status_name(FtStatus status)
{
    switch (status) {
    case FT_OK:
        return "ok";
    case FT_HARMED:
        return "harmed";
    case FT_SKIPPED:
        return "skip";
    default:
        return "broken";
    }
}

// Bytes past ASCII are escaped too: a reason can quote a path that is not UTF-8.
static void write_string(FILE *out, const char *before, const char *text)
{
    fprintf(out, "%s\"", before);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(out, *c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputc('"', out);
}

static void write_processes(FILE *out)
{
    fputs(",\n \"processes\": [", out);
    for (int i = 0; i < ft_shared->process_count; i++) {
        write_string(out, i ? ", {\"role\": " : "{\"role\": ", ft_shared->processes[i].role);
        fprintf(out, ", \"pid\": %d}", ft_shared->processes[i].pid);
    }
    fputs("],\n \"tids\": [", out);
    for (int i = 0; i < ft_shared->tid_count; i++)
        fprintf(out, "%s%d", i ? ", " : "", ft_shared->tids[i]);
    fputc(']', out);
}

static void write_measurements(FILE *out)
{
    fprintf(out, ",\n \"warmup_ns\": %lld,\n \"phases\": [", (long long)ft_shared->warmup_ns);
    for (int i = 0; i < ft_shared->phases.count; i++) {
        const FtEntry *phase = &ft_shared->phases.entries[i];
        write_string(out, i ? ",\n  {\"name\": " : "\n  {\"name\": ", phase->name);
        fprintf(out, ", \"cpu_ns\": %lld", (long long)phase->value);
        if (phase->warmup_ns)
            fprintf(out, ", \"warmup_ns\": %lld", (long long)phase->warmup_ns);
        fputc('}', out);
    }
    fputs("],\n \"facts\": {", out);
    for (int i = 0; i < ft_shared->facts.count; i++) {
        write_string(out, i ? ", " : "", ft_shared->facts.entries[i].name);
        fprintf(out, ": %lld", (long long)ft_shared->facts.entries[i].value);
    }
    fputc('}', out);
}

bool ft_truth_write(void)
{
    const FtOptions *options = &ft_shared->options;
    if (!*options->truth)
        return true;
    FILE *out = fopen(options->truth, "we");
    if (out) {
        write_string(out, "{\"version\": 1, \"case\": ", ft_shared->id);
        fprintf(out, ", \"seed\": %llu", (unsigned long long)options->seed);
        write_string(out, ",\n \"status\": ", status_name(ft_shared->status));
        write_string(out, ", \"reason\": ", ft_shared->reason);
        write_processes(out);
        write_measurements(out);
        fputs("}\n", out);
        bool failed = ferror(out);
        if (fclose(out) == 0 && !failed)
            return true;
    }
    fprintf(stderr, "%s: cannot write %s: %s\n", ft_shared->id, options->truth, strerror(errno));
    return false;
}

void ft_truth_summarise(void)
{
    fprintf(stderr, "%s: %s", ft_shared->id, status_name(ft_shared->status));
    if (*ft_shared->reason)
        fprintf(stderr, ": %s", ft_shared->reason);
    for (int i = 0; i < ft_shared->phases.count; i++)
        fprintf(stderr, "%s %s %lld ms", i ? "," : "; CPU time:", ft_shared->phases.entries[i].name,
                (long long)ft_shared->phases.entries[i].value / 1000000);
    fputc('\n', stderr);
}
