title: A short mangled name demangles to tens of megabytes
sources:
  - https://github.com/gimli-rs/cpp_demangle/issues/282
  - https://github.com/gimli-rs/cpp_demangle/issues/53
cause: >-
  The demangler's output grows exponentially with the name. Profilers limit it, and then keep the
  mangled name or leave the parameters out. Spelt out, it makes a line longer than flametest reads.
checks:
  - name: function-named
    phase: huge
    stack: [main, "*spin_with_huge_name*"]
