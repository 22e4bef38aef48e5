# The checks that every case has. Any case would do, so most use the plainest.
- case: basics/one-thread
  bug: the unwinder goes one step past the entry point
  damage:
    - {insert: chain_top, before: _start}
  fails: profile/entry-point

- case: basics/one-thread
  bug: a frame of the C library's start-up is skipped
  damage:
    - {remove: __libc_start_call_main}
  fails: profile/entry-point

- case: basics/one-thread
  bug: the leaf is recorded from the registers, and again by the unwinder
  damage:
    - {double: chain_leaf}
  fails: profile/call-chain

- case: basics/one-thread
  bug: the leaf is left out
  damage:
    - {cut_callees: chain_middle}
  fails: profile/call-chain

- case: statistics/kernel-frames
  bug: the kernel's frames are not turned round with the user's
  damage:
    - {reverse: "*@kernel"}
  fails: profile/kernel-stack

- case: basics/one-thread
  bug: a caller gets the line after its call
  damage:
    - {misplace: chain_middle, lines: 1}
  fails: profile/source-lines

- case: basics/one-thread
  bug: a leaf gets another file of the line table
  damage:
    - {misplace: chain_leaf, file: stddef.h}
  fails: profile/source-lines

- case: basics/one-thread
  bug: the period is in microseconds
  damage:
    - {header: period, by: 0.001}
  fails: profile/period

- case: basics/one-thread
  bug: the time column is in microseconds
  damage:
    - {weigh: [...], to: 1003}
  fails: profile/period

- case: basics/one-thread
  bug: the start is in microseconds
  damage:
    - {header: time_nanos, by: 0.001}
  fails: profile/times

- case: basics/one-thread
  bug: samples get the id of another process's thread
  damage:
    - {set_tid: [...], to: 1}
  fails: profile/thread-ids

- case: basics/one-thread
  bug: the offsets of mappings are left out
  damage:
    - {mappings: file_offset, set: 0}
  fails: profile/mappings

- case: basics/one-thread
  bug: the size of a mapping is written in place of its end
  damage:
    - {mappings: memory_limit, set: 4096}
  fails: profile/mappings

- case: basics/one-thread
  bug: the profile is written before any sample has been read
  damage:
    - {drop: [...]}
  fails: profile/not-empty

- case: python/control
  bug: a frame that the interpreter never had is put between two
  damage:
    - {insert: never_called, before: chain_leaf}
  fails: profile/call-chain

- case: python/control
  bug: the walk ends at the first frame that it cannot read, and says nothing
  damage:
    - {cut_callers: chain_middle}
  fails: profile/entry-point

- case: go/control
  bug: a caller is looked up at its return address
  damage:
    - {misplace: main.chainTop, lines: 1}
  fails: profile/source-lines
