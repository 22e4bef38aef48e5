// Jansson, within our limits and with our kind of error.
#pragma once

#include "harness/formats/reader.h"

#include <jansson.h>

// Whether the text starts as a JSON object does.
bool json_detect(Bytes head);

// Whether it starts as an array of objects does.
bool json_detect_objects(Bytes head);

// Whether it is an object with this key at its top level, where no name from a program can be.
bool json_detect_key(Bytes head, const char *key);

// Parses the first document of `text`, and takes it and the space after it off. `line` is the
// line that `text` starts on, and is kept up to date. Returns a new reference, or NULL.
json_t *json_take_document(Reader *reader, Bytes *text, size_t *line);

// Parses all the rest of `input` as one document.
json_t *json_read(Reader *reader, Input *input, uint64_t limit_bytes);
