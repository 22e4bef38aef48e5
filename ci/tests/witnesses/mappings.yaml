- case: mappings/chroot
  bug: the program is looked for under its new root, and not found
  damage:
    - {rename: spin_in_chroot, to: ""}
    - {rename: main, to: ""}
  fails: shut-in-program-named

- case: mappings/deleted-binary
  bug: the path that ends in "(deleted)" is opened, so the walk stops at the first frame in it
  damage:
    - {cut_callers: call_from_deleted_program}
    - {rename: call_from_deleted_program, to: ""}
  fails: [deleted-program-named, deleted-program-unwound]

- case: mappings/dlclose-reuse
  bug: only the last memory map is recorded
  damage:
    - {rename: first_call, to: second_call}
  fails: [first-not-named-as-second, first-library-named]

- case: mappings/dlopen-late
  bug: the memory map is read once, before the library is loaded
  damage:
    - {cut_callers: late_spin}
    - {unmap: late_spin}
  fails: late-library-named

- case: mappings/hugepage-text
  bug: anonymous memory is taken for code that has no file
  damage:
    - {cut_callers: call_from_moved_code}
    - {unmap: call_from_moved_code}
  fails: [moved-code-named, moved-code-unwound]

- case: mappings/lld-layout
  bug: a file offset is looked up as an address, which leads into another function
  damage:
    - {cut_callers: spin_in_lld_program}
    - {rename: spin_in_lld_program, to: _start}
  fails: leaf-named

- case: mappings/many-mappings
  bug: the table of mappings is full before the highest addresses are reached
  damage:
    - {cut_callers: first_call}
    - {unmap: first_call}
  fails: first-library-unwound

- case: mappings/memfd-dlopen
  bug: the name of the memfd is opened as a path
  damage:
    - {cut_callers: unpacked_call}
    - {rename: unpacked_call, to: ""}
  fails: [memfd-library-named, memfd-library-unwound]

- case: mappings/mount-namespace
  bug: the path is opened in the profiler's own namespace
  damage:
    - {rename: inside_call, to: outside_call}
  fails: [not-named-from-outside, named-from-inside]

- case: mappings/path-with-spaces
  bug: the path is cut at its first blank
  damage:
    - {rename: spaced_spin, to: ""}
  fails: spaced-library-named

- case: mappings/pie-and-fixed
  bug: the load address is not taken off
  damage:
    - {replace: [spin_in_pie], with: ["*"]}
    - {replace: [spin_in_second_pie], with: ["*"]}
  fails: [pie-named, second-pie-named]

- case: mappings/replaced-library
  bug: the file that is at the path now names both libraries
  damage:
    - {rename: old_call, to: new_call}
  fails: [old-not-named-as-new, old-library-named]

- case: mappings/split-text
  bug: only the first mapping of the code segment is understood
  damage:
    - {replace: [spin_in_writable_page], with: ["*"]}
    - {replace: [spin_after_split], with: ["*"]}
  fails: all-three-named

- case: mappings/static-binary
  bug: the unwind tables are not found, so the walk stops at the leaf
  damage:
    - {cut_callers: spin_in_static_program}
  fails: stack-whole

- case: mappings/anonymous-reuse
  bug: anonymous mappings are ignored
  damage:
    - {replace: [spin_under_generated], with: [main, gone_call@gone.so, spin_under_generated]}
  fails: [not-named-as-library, not-placed-in-library]

- case: mappings/rewritten-library
  bug: the cache is keyed by device and inode
  damage:
    - {rename: new_call, to: old_call}
  fails: [new-not-named-as-old]

- case: mappings/dlmopen
  bug: only the first namespace is listed
  damage:
    - {unmap: twice_call, in: [spin_under_second_copy]}
  fails: second-copy-named

- case: mappings/mremap-code
  bug: the code is known only at its old address
  damage:
    - {unmap: moved_call}
  fails: moved-code-named
- case: mappings/partial-unmap
  bug: an munmap that begins at a mapping's end makes the profiler forget the mapping
  damage:
    - {drop: [spin_without_neighbour]}
  fails: kept-without-neighbour
- case: mappings/partial-unmap
  bug: an munmap inside a mapping makes the profiler forget all of it
  damage:
    - {replace: [[spin_before_hole], [spin_after_hole]], with: ["*"]}
  fails: kept-around-hole
- case: mappings/runtime-lookalike
  bug: a file with a symbol of V8 is walked by frame pointers
  damage:
    - {cut_callers: spin_in_lookalike}
    - {cut_callers: lookalike_call}
  fails: [program-unwound, libraries-unwound]
- case: mappings/forged-jvm
  bug: the profiler never leaves the table, and reports nothing more
  damage:
    - {drop: [spin_beside_forged_jvm]}
  fails: ordinary-work-sampled
- case: mappings/forged-python
  bug: the profiler stalls on the code type's size, and reports nothing more
  damage:
    - {drop: [spin_beside_forged_python]}
  fails: ordinary-work-sampled

- case: mappings/forged-dotnet
  bug: the profiler never leaves the list, and reports nothing more
  damage:
    - {drop: [spin_beside_forged_dotnet]}
  fails: ordinary-work-sampled

- case: mappings/forged-v8
  bug: the profiler never leaves the string, and reports nothing more
  damage:
    - {drop: [spin_beside_forged_v8]}
  fails: ordinary-work-sampled
