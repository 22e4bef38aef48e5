title: A Rust closure and a generic method have names in the legacy mangling
sources:
  - https://github.com/jonhoo/inferno/pull/134
cause: >-
  The name went through a demangler for C++ only. Profilers know Rust's by the hash at its end, and
  undo the escapes.
checks:
  - name: each-function-named
    phase: stirring
    stack: ["*call_closure*", "*main*closure*", "*Stir*stir*"]
  - name: no-escapes-left
    level: should
    needs: [names, demangling]
    of: ["*Stir*stir*"]
    stack: ["workload::main::{{closure}}", "<alloc::vec::Vec<T> as workload::Stir>::stir"]
