#include "harness/report/sheet.h"

#include "lib/text.h"

#include <string.h>

static const char *const ink_codes[] = {
    [INK_BOLD] = "1",   [INK_DIM] = "2",      [INK_GOOD] = "32",
    [INK_BAD] = "1;31", [INK_WARNING] = "33", [INK_NO_VERDICT] = "1;35",
};

Sheet sheet_new(int width, bool colour)
{
    return (Sheet){.text = g_string_new(NULL), .width = width, .colour = colour};
}

void sheet_clear(Sheet *sheet)
{
    g_string_free(sheet->text, TRUE);
}

static int character_width(const char *character)
{
    gunichar c = g_utf8_get_char(character);
    return g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
}

int sheet_measure(const char *text)
{
    g_autofree char *printable = text_printable(text);
    int width = 0;
    for (const char *at = printable; *at; at = g_utf8_next_char(at))
        width += character_width(at);
    return width;
}

bool sheet_fits(const Sheet *sheet, const char *text)
{
    return sheet->column + sheet_measure(text) <= sheet->width;
}

void sheet_put(Sheet *sheet, Ink ink, const char *text)
{
    g_autofree char *printable = text_printable(text);
    if (sheet->colour && ink != INK_PLAIN)
        g_string_append_printf(sheet->text, "\033[%sm%s\033[0m", ink_codes[ink], printable);
    else
        g_string_append(sheet->text, printable);
    sheet->column += sheet_measure(printable);
}

void sheet_printf(Sheet *sheet, Ink ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sheet_put(sheet, ink, text);
}

void sheet_put_cut(Sheet *sheet, Ink ink, const char *text)
{
    if (sheet_fits(sheet, text)) {
        sheet_put(sheet, ink, text);
        return;
    }
    g_autofree char *printable = text_printable(text);
    int room = sheet->width - sheet->column - (int)strlen("...");
    char *end = printable;
    for (; *end && room >= character_width(end); end = g_utf8_next_char(end))
        room -= character_width(end);
    *end = '\0';
    sheet_printf(sheet, ink, "%s...", printable);
}

void sheet_move_to(Sheet *sheet, int column)
{
    for (; sheet->column < column; sheet->column++)
        g_string_append_c(sheet->text, ' ');
}

void sheet_end_line(Sheet *sheet)
{
    GString *text = sheet->text;
    while (text->len && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
    sheet->column = 0;
}

static void put_words(Sheet *sheet, Ink ink, const char *text)
{
    int margin = sheet->column, width = 0;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    for (GStrv word = words; *word; word++) {
        int word_width = sheet_measure(*word);
        if (width > 0 && margin + width + 1 + word_width > sheet->width) {
            sheet_put(sheet, ink, line->str);
            sheet_end_line(sheet);
            sheet_move_to(sheet, margin);
            g_string_truncate(line, 0);
            width = 0;
        }
        g_string_append_printf(line, "%s%s", width > 0 ? " " : "", *word);
        width += (width > 0) + word_width;
    }
    sheet_put(sheet, ink, line->str);
}

static void put_each_line(Sheet *sheet, Ink ink, const char *text,
                          void (*put)(Sheet *, Ink, const char *))
{
    int margin = sheet->column;
    g_autofree char *trimmed = g_strdelimit(g_strchomp(g_strdup(text)), "\t", ' ');
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        if (line != lines)
            sheet_end_line(sheet);
        sheet_move_to(sheet, margin);
        put(sheet, ink, *line);
    }
    sheet_end_line(sheet);
}

void sheet_put_wrapped(Sheet *sheet, Ink ink, const char *text)
{
    put_each_line(sheet, ink, text, put_words);
}

void sheet_put_lines(Sheet *sheet, Ink ink, const char *text)
{
    put_each_line(sheet, ink, text, sheet_put);
}
