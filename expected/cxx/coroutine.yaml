title: Two functions resume one coroutine
cause: >-
  The coroutine's body has a suffix such as .actor or .resume on its mangled name, and a new caller
  at each resumption. Profilers take the suffix off before they demangle.
checks:
  - name: first-resumer-sampled
    phase: first
    stack: [main, first_resumer, ..., "*serve_forever*", spin_in_coroutine]
  - name: second-resumer-sampled
    phase: second
    stack: [main, second_resumer, ..., "*serve_forever*", spin_in_coroutine]
  - name: body-demangled
    level: should
    needs: [demangling]
    of: [spin_in_coroutine]
    never: ["_Z*"]
