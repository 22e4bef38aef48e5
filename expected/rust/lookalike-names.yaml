title: Rust calls C++, whose mangled names look alike
sources:
  - https://github.com/async-profiler/async-profiler/pull/1070
cause: >-
  The demangler for Rust was tried first, and took a name of C++. Profilers give it only names that
  end in Rust's hash, or start with _R.
checks:
  - name: each-function-named
    phase: mixed
    stack: ["*call_from_rust*", enter_cxx, "*spin_in_cxx*"]
  - name: each-spelt-by-its-own-rules
    level: should
    needs: [names, demangling]
    of: ["*spin_in_cxx*"]
    stack:
      - ["workload::call_from_rust", enter_cxx, "(anonymous namespace)::spin_in_cxx"]
      - ["workload::call_from_rust", enter_cxx, spin_in_cxx]
