title: The time is spent in the cold half of a split function
cause: >-
  The cold half has its own symbol and unwind rules, and DWARF gives the function two address
  ranges. Profilers use the rules of the range that they are in, and do not take its first byte for
  a function's entry.
checks:
  - name: cold-half-named
    phase: cold
    stack: ["split_function*"]
  - name: cold-half-unwound
    of: ["split_function*"]
    stack: [main, call_split_function, "split_function*", $]
