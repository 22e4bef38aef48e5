// The line "ADDRESS SYMBOL (MODULE)" that perf and bpftrace print for a frame.
#pragma once

#include "harness/formats/reader.h"

// Cuts the module off the end of `text`, and returns it; NULL if there is none.
char *frame_line_cut_module(char *text);

// Gives `frame` what that column says, if there is one: the module, or that the call is inlined.
void frame_line_set_module(Reader *reader, Frame *frame, const Module *column);

// Of the frames in the making, the leaf first, a user frame is never followed by a kernel frame.
// So this unmarks what only looked like one: the garbage that a lost unwinder reads.
void frame_line_unmark_false_kernel(Reader *reader);

// An inlined call is printed without a module. This gives it that of the frame which it is in.
void frame_line_complete_inlined(Reader *reader);
