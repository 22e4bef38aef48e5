title: Samples land on a symbol's first byte, on its last, and on the byte after it
cause: A symbol covers the addresses from its value up to, but not including, its value plus its size.
checks:
  - name: edges-sampled
    cause: Samples whose leaf has no name, or no frame of its own, were dropped or lost their callers.
    phase: edges
    stack: [main, "at_*", hold_at]
  - name: first-byte-named
    cause: >-
      The search leaves a symbol's own address out, or one was subtracted from the pc of the leaf.
      Only return addresses are looked up one byte back.
    of: [at_first_byte]
    stack: [starts_with_loop, $]
  - name: last-byte-named
    cause: One was subtracted from a symbol's end, which was then left out as well.
    of: [at_last_byte]
    stack: [ends_with_loop, $]
  - name: byte-after-not-named
    cause: >-
      A symbol's end was taken for its last byte, or its size was ignored. Profilers show an address
      that no symbol covers by its module and offset.
    needs: [names]
    of: [at_byte_after]
    never: [ends_before_loop]
