- case: counters/blame-one-process
  bug: the failures are charged to the program, and so to both of its processes
  damage:
    - {counter: unwind.no_mapping, process: healthy, set: 200}
  fails: [healthy-not-blamed]

- case: counters/elf-cache
  bug: each process parses its files again
  damage:
    - {counter: elf_cache.miss, set: 42}
    - {counter: elf_cache.hit, set: 0}
  fails: [parsed-once, reuse-counted]

- case: counters/error-frames
  bug: a stack that stops short is not marked
  damage:
    - {remove: <error>}
  fails: [cut-marked]

- case: counters/error-frames
  bug: the true root is taken for a failure
  damage:
    - {insert: "[unwind-error:pc_not_covered]", in: [spin_in_ordinary_code]}
  fails: [whole-not-marked]

- case: counters/exiting
  bug: a thread with no address space is taken for a kernel thread
  damage:
    - {counter: unwind.exiting, set: 0}
  fails: [reason-counted]

- case: counters/in-exec
  bug: a sample inside execve is unwound like any other
  damage:
    - {counter: unwind.in_exec, set: 0}
  fails: [reason-counted]

- case: counters/no-mapping
  bug: the sample is dropped while the mappings are read again
  damage:
    - {drop: [spin_below_damage]}
  fails: [leaf-kept]

- case: counters/no-unwind-info
  bug: samples that cannot be unwound are dropped in silence
  damage:
    - {drop: [spin_without_tables]}
    - {counter: unwind.no_info, set: 0}
  fails: [leaf-kept, reason-counted]

- case: counters/pc-not-covered
  bug: the gap is taken for part of the function before it
  damage:
    - {counter: unwind.pc_not_covered, set: 0}
  fails: [reason-counted]

- case: counters/stack-unreadable
  bug: the result of the read is not checked
  damage:
    - {counter: unwind.stack_unreadable, set: 0}
  fails: [reason-counted]

- case: counters/truncated
  bug: the last frame that fits passes for the root
  damage:
    - {counter: unwind.truncated, set: 0}
  fails: [reason-counted]

- case: counters/unsupported-rule
  bug: one bad rule discards the file's whole table
  damage:
    - {cut_callers: spin_in_ordinary_code}
  fails: [ordinary-stacks-whole]

- case: counters/zero-register
  bug: any zero return address passes for the root
  damage:
    - {counter: unwind.zero_register, set: 0}
  fails: [reason-counted]

- case: counters/no-unwind-info
  bug: a stack that stops short is neither marked nor counted
  damage:
    - {remove: <error>}
    - {counter: unwind.failed, set: 0}
  fails: [whole-or-counted]
