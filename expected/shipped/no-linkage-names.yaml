title: The DWARF of a C++ program has no linkage names
sources:
  - https://github.com/mstange/samply/commit/e7c035d8
cause: >-
  The DWARF's bare DW_AT_name replaced the symbol's name, so methods of different classes became
  one. For a function that is not inlined, profilers keep the symbol's name.
checks:
  - name: methods-sampled
    of: ["*advance*"]
    stack: [main, "*advance*", $]
  - name: first-keeps-its-class
    phase: world
    stack: ["*World*advance*"]
  - name: second-keeps-its-class
    phase: mixer
    stack: ["*Mixer*advance*"]
