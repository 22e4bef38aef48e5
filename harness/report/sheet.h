// Plain text laid out in a given width, with or without colour. All text that goes in is made
// printable, so it may be foreign.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    INK_PLAIN,
    INK_BOLD,
    INK_DIM,
    INK_GOOD,
    INK_BAD,
    INK_WARNING,
    INK_NO_VERDICT,
} Ink;

typedef struct {
    GString *text;
    int width;
    bool colour;
    int column; // where the next character goes
} Sheet;

enum {
    SHEET_WIDEST = 100
};

Sheet sheet_new(int width, bool colour);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

// The columns that `text` takes once it is printable.
int sheet_measure(const char *text);
bool sheet_fits(const Sheet *sheet, const char *text);

// Appends to the line, however long that makes it.
void sheet_put(Sheet *sheet, Ink ink, const char *text);
void sheet_printf(Sheet *sheet, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Appends what fits, and "..." for the rest.
void sheet_put_cut(Sheet *sheet, Ink ink, const char *text);

// Fills the line with spaces up to `column`.
void sheet_move_to(Sheet *sheet, int column);
void sheet_end_line(Sheet *sheet);

// These two end the last line, and start each further one in the column where the text began.
// The first breaks lines between words; the second only where the text does.
void sheet_put_wrapped(Sheet *sheet, Ink ink, const char *text);
void sheet_put_lines(Sheet *sheet, Ink ink, const char *text);
