// The output of `bpftrace -f json`: a document on each line.
#pragma once

#include "harness/formats/reader.h"

// `head` is known to be JSON.
bool bpftrace_json_detect(Bytes head);

// The maps of one line as bpftrace prints them in text, but with no space between keys. It is empty
// for any other message, and NULL after an error.
GString *bpftrace_json_as_text(Reader *reader, const char *line);
