title: The DWARF of a discarded function overlaps the real code
sources:
  - https://github.com/llvm/llvm-project/issues/58641
cause: >-
  The first range that holds the address was taken. Linkers move what they discard to address 0, and
  profilers pass over ranges that start there.
checks:
  - name: containing-function-shown
    phase: inlined
    stack: [main, containing_function]
  - name: discarded-code-not-shown
    never: [[never_linked], [never_inlined_here]]
