title: A file's code is moved with mremap
cause: >-
  perf events report no mremap. Profilers read the memory map again when a stack leads to an address
  that they cannot place.
checks:
  - name: leaf-sampled
    phase: moved
    stack: [spin_under_moved_code]
  - name: moved-code-named
    level: should
    of: [spin_under_moved_code]
    stack: [main, moved_call, spin_under_moved_code]
