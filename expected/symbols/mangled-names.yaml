title: Functions have mangled C++ and Rust names, one with a compiler's suffix
sources:
  - https://github.com/igprof/igprof/issues/15
cause: >-
  The demangler is missing, or refuses a name that ends in a suffix such as ".constprop.0".
  Profilers split the suffix off, and demangle the rest.
checks:
  - name: each-function-named
    phase: mangled
    stack: [main, "*paint*", "*Circle*draw*", "*spin_copy*"]
  - name: cpp-demangled
    cause: >-
      The name was not demangled. If that is by design, add `demangling` to the adapter's `lacks`.
    needs: [names, demangling]
    of: ["*spin_copy*"]
    stack: ["shapes::Circle::draw*"]
  - name: suffixed-copy-demangled
    level: should
    needs: [names, demangling]
    of: ["*spin_copy*"]
    stack: ["shapes::spin_copy*"]
  - name: rust-demangled
    level: should
    needs: [names, demangling]
    of: ["*spin_copy*"]
    stack: ["canvas::paint*"]
