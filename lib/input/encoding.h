// Text as people save it: with a byte order mark, in UTF-16 or UTF-32, with any line ends.
#pragma once

#include "lib/input/input.h"

// Takes `input`, and returns a stream of the same text in UTF-8, with no byte order mark and with
// a line feed in each line end. Binary data comes back as it is.
Input *encoding_normalize(Input *input);

// Whether the bytes hold no NUL and hardly any other control character.
bool encoding_is_text(Bytes bytes);

// Whether they hold any control character. A protocol buffer may have only a few, in its first
// field, before thousands of ids that happen to be printable.
bool encoding_may_be_binary(Bytes bytes);
