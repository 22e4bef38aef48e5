title: A short mangled name demangles to tens of megabytes
sources:
  - https://github.com/gimli-rs/cpp_demangle/issues/282
  - https://github.com/gimli-rs/cpp_demangle/issues/53
cause: >-
  The demangler's output grows exponentially with the name. A profiler that gives up on it
  must keep the mangled name or leave the parameters out, and not lose the frame's name.
checks:
  - name: function-named
    phase: huge
    stack: [main, "*spin_with_huge_name*"]
