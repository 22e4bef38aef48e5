title: A Rust generic function, a closure and a method are inlined
cause: >-
  An inlined call was not found, or took the place of the function that holds it. rustc puts its
  functions inside namespaces and types, and profilers look for them at every depth of the unit.
checks:
  - name: real-functions-named
    phase: grinding
    stack: ["*call_the_holder*", ..., "*hold_inlined*", ..., "*spin_below_inlined*"]
