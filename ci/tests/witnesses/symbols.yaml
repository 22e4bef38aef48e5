- case: symbols/alias-sizeless
  bug: the local alias wins, and the symbol without a size is skipped for the one before it
  damage:
    - {rename: spin_under_public_name, to: local_alias}
    - {rename: spin_without_size, to: idle_neighbour}
  fails: [public-name-preferred, neighbour-not-blamed, sizeless-function-named]

- case: symbols/build-id-clash
  bug: the second library of each pair is taken for the first
  damage:
    - {rename: bare_b_spin, to: bare_a_spin}
    - {rename: twin_b_spin, to: twin_a_spin}
  fails: [own-names-without-id, own-names-with-same-id]

- case: symbols/compressed-debug
  bug: only zlib is understood
  damage:
    - {rename: spin_named_by_zstd_dwarf, to: ""}
  fails: named-from-zstd

- case: symbols/debuglink
  bug: the debug file is not found
  damage:
    - {rename: spin_named_in_debug_file, to: ""}
  fails: named-from-debug-file

- case: symbols/hot-cold-split
  bug: the cold half is unwound as if it had no frame yet, which hides its caller
  damage:
    - {remove: call_split_function}
  fails: cold-half-unwound

- case: symbols/ifunc
  bug: the variant takes the name of the exported symbol next to it
  damage:
    - {rename: spin_in_chosen_variant, to: dispatched}
  fails: [chosen-variant-named, resolver-not-blamed]

- case: symbols/inline-frames
  bug: the inlined frames are dropped
  damage:
    - {cut_callees: containing_function}
  fails: inlined-calls-in-order

- case: symbols/jit-perf-map
  bug: the map is not read again
  damage:
    - {unmap: jit_second}
  fails: appended-entry-named

- case: symbols/mangled-names
  bug: the suffix defeats the demangler
  damage:
    - {rename: "shapes::spin_copy*", to: _ZN6shapes9spin_copyEm.constprop.0}
  fails: suffixed-copy-demangled

- case: symbols/minidebuginfo
  bug: the section is ignored
  damage:
    - {rename: spin_named_in_minidebuginfo, to: ""}
  fails: named-from-minidebuginfo

- case: symbols/stripped-nearest
  bug: the nearest symbol wins, whatever its size
  damage:
    - {replace: [enter_stripped_library], with: [main, enter_stripped_library, exported_but_idle]}
  fails: idle-function-not-blamed

- case: symbols/symbol-edges
  bug: a symbol's range includes its end
  damage:
    - {replace: [at_byte_after], with: [main, at_byte_after, hold_at, call_loop, ends_before_loop]}
  fails: [byte-after-not-named]

- case: symbols/symbol-edges
  bug: one is subtracted from the pc of the leaf
  damage:
    - {rename: starts_with_loop, to: idle_before}
  fails: [first-byte-named]

- case: symbols/inline-siblings
  bug: the first inlined call of a function is named, whatever the address
  damage:
    - {rename: younger_inlined, to: elder_inlined}
  fails: siblings-not-confused

- case: symbols/split-dwarf
  bug: the skeleton unit is taken for the whole
  damage:
    - {remove: "*_inlined"}
  fails: inlined-calls-shown

- case: symbols/dwarf-package
  bug: the package is not opened
  damage:
    - {remove: "*_inlined"}
  fails: inlined-calls-shown

- case: symbols/discarded-function
  bug: the range at address 0 is found first
  damage:
    - {rename: outer_inlined, to: never_inlined_here}
  fails: discarded-code-not-shown

- case: symbols/lto-cross-unit
  bug: a reference into another unit is not followed
  damage:
    - {rename: outer_from_other_unit, to: ""}
  fails: inlined-calls-named

- case: symbols/inline-shares
  bug: the first sample of a function names all its samples
  damage:
    - {rename: second_half, to: first_half}
  fails: [first-gets-its-time, second-gets-its-time]

- case: symbols/kernel-outside-core
  bug: the list is searched as if it were sorted
  damage:
    - {rename: "*even_divider*@kernel", to: bpf_prog_odd_divider}
  fails: [even-program-named]
