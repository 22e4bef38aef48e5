title: A Go program is stripped
sources:
  - https://github.com/josefbacik/systing/pull/140
cause: >-
  Only the symbol table and DWARF were read. Profilers read .gopclntab, which stripping leaves in.
checks:
  - name: named-from-the-runtime-table
    phase: chain
    stack: [main.main, ..., main.chainTop, main.chainMiddle, main.spin]
