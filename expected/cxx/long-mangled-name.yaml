title: A mangled name has over 1,024 characters
sources:
  - https://github.com/boostorg/core/issues/146
cause: >-
  libiberty refuses a long name unless it is given DMGL_NO_RECURSE_LIMIT, and some profilers cut
  names to a fixed size, which loses the function at the end.
checks:
  - name: function-sampled
    phase: long
    stack: [main, "*Bundle*"]
  - name: demangled-to-the-end
    level: should
    needs: [names, demangling]
    of: ["*Bundle*"]
    stack: ["Bundle<*>::spin_in_bundle"]
