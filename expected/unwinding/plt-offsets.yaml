title: Samples land on each instruction of a lazily bound PLT stub
cause: >-
  The depth of the return address changes within a stub: it is one word deeper from offset 11 of
  each 16 bytes, and two in the second half of the table's header. Profilers evaluate the linker's
  expression, or apply that same rule to the pc.
needs: [unwind-tables]
builds: [gold, lld]
checks:
  - name: unwound-before-push
    phase: none
    stack: [main, with_nothing_pushed, hold_at, enter_stub]
  - name: unwound-after-push
    phase: one
    stack: [main, with_one_word_pushed, hold_at, enter_stub]
  - name: unwound-in-header
    phase: two
    stack: [main, with_two_words_pushed, hold_at, enter_stub]
