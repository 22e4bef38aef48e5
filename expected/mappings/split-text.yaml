title: mprotect cuts the code segment into three mappings
sources:
  - https://github.com/google/pprof/pull/641
  - https://github.com/google/orbit/pull/3827
  - https://github.com/libunwind/libunwind/issues/614
cause: >-
  A segment was assumed to be one mapping, or a mapping to start where its segment does. Profilers
  convert an address through the file offset of the very mapping that holds it, whatever its
  permissions.
checks:
  - name: all-three-named
    phase: split
    stack: [[spin_before_split], [spin_in_writable_page], [spin_after_split]]
  - name: before-unwound
    of: [spin_before_split]
    stack: [main, spin_before_split]
  - name: writable-page-unwound
    of: [spin_in_writable_page]
    stack: [main, spin_in_writable_page]
  - name: after-unwound
    of: [spin_after_split]
    stack: [main, spin_after_split]
