title: A library has .eh_frame but no .eh_frame_hdr
sources: [https://github.com/benfred/py-spy/pull/125]
cause: >-
  The rules are looked for through the PT_GNU_EH_FRAME segment, and its absence rejects the whole
  file. Profilers read symbols whatever becomes of the tables, and index .eh_frame themselves.
checks:
  - name: library-named
    phase: library
    stack: [spin_in_library, $]
  - name: library-unwound
    needs: [unwind-tables]
    of: [spin_in_library]
    stack: [main, enter_library, spin_in_library]
