// Settings of the profiler's own process. They come after the command is forked, so that it
// inherits none.
#pragma once

// Raises the limit on descriptors, and survives files that shrink while they are mapped.
void self_prepare(void);

// Blocks the signals that steer the profiler, and returns a signalfd for them.
int self_catch_signals(void);

// Puts the calling thread ahead of its targets, if it may: samples that wait too long are lost.
void self_raise_priority(void);
