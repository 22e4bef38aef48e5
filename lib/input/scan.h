// Small steps over bytes and text that several readers take.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SCAN_DIGITS "0123456789"
#define SCAN_HEX_DIGITS SCAN_DIGITS "abcdefABCDEF"
#define SCAN_BLANKS " \t"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

bool bytes_start_with(Bytes bytes, const char *prefix, size_t size);
Bytes bytes_after(Bytes bytes, size_t count);

// Splits off the first line, as a copy without its line end. NULL if `text` is used up.
char *bytes_take_line(Bytes *text);

// Whether `text` is not empty and has only characters of `set`.
bool scan_only(const char *text, const char *set);

bool scan_is_blank(const char *text);

// Reads 1 to 16 hex digits, after an optional "0x". Returns their end, or NULL.
const char *scan_hex(const char *text, uint64_t *value);

// A process or thread id in decimal, up to the first other character; 0 if there is none.
int32_t scan_id(const char *text);

// Cuts `suffix` off the end of `text`, if it is there.
bool scan_cut_suffix(char *text, const char *suffix);

// Cuts a last ":NUMBER" off "FILE:NUMBER", and returns the number, or 0.
uint32_t scan_cut_line_number(char *text);

// Whether `text` matches one of the globs, which end in NULL.
bool scan_matches_any(const char *text, const char *const *globs);
