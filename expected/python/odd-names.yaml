title: Python functions have an empty name, an empty path, or a path of a subclass of str
cause: >-
  Every text was taken to have characters, directly behind its header. Profilers allow a length of
  0, and follow the pointer of a text that is not compact.
checks:
  - name: sampled-under-empty-texts
    phase: empty
    stack: [call_odd_functions, ..., spin_under_empty]
  - name: pathless-frame-kept
    cause: >-
      A frame without a path was taken for one of the interpreter's own. Profilers know those by the
      frame's owner.
    of: [spin_under_empty]
    stack: [call_odd_functions, ..., pathless_function, ..., spin_under_empty]
  - name: sampled-under-subclass
    phase: subclass
    stack: [moved_function, ..., spin_under_subclass]
  - name: file-of-subclass-named
    needs: [lines]
    of: [spin_under_subclass]
    stack: [moved_function@line=subclass-call]
