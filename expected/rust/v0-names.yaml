title: Rust functions have names in the v0 mangling
sources:
  - https://github.com/flamegraph-rs/flamegraph/issues/362
cause: >-
  The demangler knows only names that start with _ZN. Those of v0 start with _R, and need rustc's
  demangler or a recent libiberty.
checks:
  - name: both-functions-named
    phase: stirring
    stack: ["*stir_twice*", "*Stir*stir*"]
  - name: demangled
    level: should
    needs: [names, demangling]
    of: ["*Stir*stir*"]
    stack: ["workload::stir_twice", "<core::option::Option<u64> as workload::Stir>::stir"]
