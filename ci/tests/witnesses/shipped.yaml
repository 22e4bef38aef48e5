- case: shipped/no-section-headers
  bug: a file without .eh_frame by name has no rules
  damage:
    - {cut_callers: bare_call}
  fails: [library-unwound]

- case: shipped/stale-debug-file
  bug: the CRC is not checked
  damage:
    - {rename: spin_of_this_build, to: spin_of_old_build}
  fails: [old-name-not-shown]

- case: shipped/code-segments
  bug: only the first segment of code is known
  damage:
    - {rename: spin_in_second, to: ""}
  fails: [leaf-sampled]

- case: shipped/large-non-pie
  bug: bounds from .eh_frame are not made relative, and hide the symbols
  damage:
    - {rename: spin_in_far_code, to: ""}
  fails: [leaf-sampled]

- case: shipped/no-linkage-names
  bug: the DWARF's name wins over the symbol's
  damage:
    - {rename: "*advance*", to: advance}
  fails: [first-keeps-its-class, second-keeps-its-class]

- case: shipped/small-lld-library
  bug: names are looked up a page too low
  damage:
    - {rename: small_call, to: ""}
  fails: [library-named]

- case: shipped/packed-notes
  bug: only the first PT_NOTE is read, so the library has no build id
  damage:
    - {mappings: build_id, set: "", file: odd.so}
  fails: [profile/mappings]

- case: shipped/unloaded-build-id
  bug: only PT_NOTE segments are read, so the library has no build id
  damage:
    - {mappings: build_id, set: "", file: odd.so}
  fails: [profile/mappings]
