#include "harness/formats/perf_header.h"

#include <string.h>

enum {
    MAX_WORDS = 48,
    COMM_WIDTH = 16,
    ID_WIDTH = 5,
    SECONDS_WIDTH = 5,
    PERIOD_WIDTH = 10,
    ADDRESS_WIDTH = 16,
};

typedef struct {
    const char *text;
    int length;
    int width; // with the padding before it
} Word;

typedef struct {
    const char *line;
    Word word[MAX_WORDS];
    int count;
} Words;

static void split_words(const char *line, Words *words)
{
    words->line = line;
    words->count = 0;
    for (const char *at = line; words->count < MAX_WORDS;) {
        const char *text = at + strspn(at, SCAN_BLANKS);
        int length = strcspn(text, SCAN_BLANKS);
        if (length == 0)
            break;
        int width = text + length - at - (at > line);
        words->word[words->count++] = (Word){text, length, width};
        at = text + length;
    }
}

// Whether the word is `shape`, in which '9' stands for one or more digits.
static bool has_shape(Word word, const char *shape)
{
    const char *at = word.text;
    for (; *shape; shape++) {
        if (*shape == '9' && at[0] == '-' && at[1] == '1') // the id of no task
            at++;
        if (*shape == '9' ? !g_ascii_isdigit(*at) : *at != *shape)
            return false;
        at += *shape == '9' ? strspn(at, SCAN_DIGITS) : 1;
    }
    return at == word.text + word.length;
}

static bool is_event(Word word)
{
    return word.length > 2 && word.text[word.length - 1] == ':' && g_ascii_isalpha(word.text[0]);
}

static bool is_hex(Word word)
{
    return word.length <= ADDRESS_WIDTH && (int)strspn(word.text, SCAN_HEX_DIGITS) == word.length;
}

// A comm such as "cc1" is padded too, but has no space before the padding.
static bool is_padded_address(const Words *words, int index)
{
    Word word = words->word[index];
    return is_hex(word) &&
           (word.length == ADDRESS_WIDTH || word.width >= ADDRESS_WIDTH + (index == 0));
}

static bool is_in_comm(const Words *words, int index)
{
    return words->word[index].text + words->word[index].length - words->line <= COMM_WIDTH;
}

// The index of the time or the event, or -1. Of several, the earlier ones are in the comm.
static int find_anchor(const Words *words, bool want_time)
{
    int found = -1;
    for (int i = 0; i < words->count; i++) {
        if (found >= 0 && !is_in_comm(words, found))
            break;
        if (want_time ? has_shape(words->word[i], "9.9:") : is_event(words->word[i]))
            found = i;
        else if (!want_time && is_padded_address(words, i) && !has_shape(words->word[i], "9"))
            break;
    }
    // An event is followed by an address, or by its own arguments; not by the ids after a comm.
    if (!want_time && found >= 0 && found + 1 < words->count && is_in_comm(words, found) &&
        !is_padded_address(words, found + 1))
        return -1;
    return found;
}

static void copy_text(char *to, size_t size, const char *start, const char *end)
{
    size_t length = MIN((size_t)(end - start), size - 1);
    memcpy(to, start, length);
    to[length] = '\0';
}

static void take_period(Word word, PerfHeader *header)
{
    header->columns |= PERF_PERIOD;
    header->period = g_ascii_strtoull(word.text, NULL, 10);
}

// Not strtod, which would take a good part of the time that a line takes.
static void take_time(Word word, PerfHeader *header)
{
    uint64_t seconds = 0, fraction_ns = 0, digit_ns = 1000 * 1000 * 1000;
    const char *at = word.text + (word.text[0] == '-');
    for (; g_ascii_isdigit(*at); at++)
        seconds = MIN(seconds * 10 + (*at - '0'), UINT32_MAX);
    for (at++; g_ascii_isdigit(*at); at++)
        fraction_ns += (digit_ns /= 10) * (*at - '0');
    header->columns |= PERF_TIME;
    header->time_ns = seconds * 1000 * 1000 * 1000 + fraction_ns;
}

static void take_event(Word word, PerfHeader *header)
{
    header->columns |= PERF_EVENT;
    copy_text(header->event, sizeof header->event, word.text, word.text + word.length - 1);
}

// Steps back over the wall-clock time, the misc flags and the cpu, which we have no use for.
static int skip_back_to_ids(const Word *word, int end)
{
    if (end >= 2 && has_shape(word[end - 2], "9-9-9") && has_shape(word[end - 1], "9:9:9.9"))
        end -= 2;
    if (end >= 2 && (int)strspn(word[end - 1].text, "KUHGgMESp") == word[end - 1].length &&
        (has_shape(word[end - 2], "[9]") || has_shape(word[end - 2], "9/9") ||
         (has_shape(word[end - 2], "9") && word[end - 2].width >= ID_WIDTH)))
        end--;
    return end - (end >= 1 && has_shape(word[end - 1], "[9]"));
}

// Reads the words before `end`. With `trust_widths`, a narrow number is a part of the comm.
static void take_thread(const Word *word, int end, bool trust_widths, PerfHeader *header)
{
    end = skip_back_to_ids(word, end);
    if (end >= 1 && has_shape(word[end - 1], "9/9")) {
        header->columns |= PERF_PID | PERF_TID;
        header->pid = scan_id(word[--end].text);
        header->tid = scan_id(strchr(word[end].text, '/') + 1);
    } else if (end >= 1 && has_shape(word[end - 1], "9") &&
               (!trust_widths || word[end - 1].width >= ID_WIDTH)) {
        header->columns |= PERF_TID;
        header->tid = scan_id(word[--end].text);
    }
    if (end >= 1) {
        header->columns |= PERF_COMM;
        copy_text(header->comm, sizeof header->comm, word[0].text,
                  word[end - 1].text + word[end - 1].length);
    }
}

// The address is the last padded one from `start` on: the addr column comes before it.
static void take_frame(const Words *words, int start, PerfHeader *header)
{
    int found = start < words->count && is_hex(words->word[start]) ? start : -1;
    for (int i = start; i < words->count; i++)
        if (is_padded_address(words, i))
            found = i;
    if (found >= 0) {
        header->columns |= PERF_FRAME;
        header->frame_start = words->word[found].text - words->line;
    }
}

static void parse_around_time(const Words *words, int time, PerfHeader *header)
{
    const Word *word = words->word;
    take_time(word[time], header);
    // Some tools and editors squeeze the padding out. Padded seconds prove that none did.
    int digits = strspn(word[time].text, SCAN_DIGITS);
    int padding = word[time].width - word[time].length;
    take_thread(word, time, padding > 0 && digits + padding == SECONDS_WIDTH, header);

    int next = time + 1;
    if (next < words->count && has_shape(word[next], "9") &&
        (!is_padded_address(words, next) || (next + 1 < words->count && is_event(word[next + 1]))))
        take_period(word[next++], header);
    if (next < words->count && is_event(word[next]))
        take_event(word[next++], header);
    take_frame(words, next, header);
}

static void parse_without_time(const Words *words, PerfHeader *header)
{
    const Word *word = words->word;
    int end = find_anchor(words, false);
    if (end >= 0) {
        take_event(word[end], header);
        take_frame(words, end + 1, header);
    } else {
        for (end = 0; end < words->count && !is_padded_address(words, end);)
            end++;
        take_frame(words, end, header);
    }
    if (end >= 1 && has_shape(word[end - 1], "9") && word[end - 1].width >= PERIOD_WIDTH)
        take_period(word[--end], header);
    take_thread(word, end, true, header);
}

void perf_header_parse(const char *line, PerfHeader *header)
{
    *header = (PerfHeader){0};
    Words words;
    split_words(line, &words);
    int time = find_anchor(&words, true);
    if (time >= 0)
        parse_around_time(&words, time, header);
    else
        parse_without_time(&words, header);

    const char *record = strstr(line, "PERF_RECORD_");
    if (record && (record == line || record[-1] == ' ') &&
        (!(header->columns & PERF_FRAME) || record < line + header->frame_start))
        header->columns |= PERF_RECORD;
}
